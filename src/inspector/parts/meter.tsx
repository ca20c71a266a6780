/** A decoration beside a number: `share` of the track is filled. */
export function Meter({ share }: { share: number }) {
  return (
    <span className="meter" aria-hidden="true">
      <i style={{ width: `${100 * Math.max(0, Math.min(1, share || 0))}%` }} />
    </span>
  );
}
