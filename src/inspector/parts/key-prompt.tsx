import { useState } from 'react';
import { setKey } from '../api/credentials.js';

export function KeyPrompt({ refusal }: { refusal: string | null }) {
  const [text, setText] = useState('');
  return (
    <main className="sign-in">
      <form
        className="card"
        onSubmit={(event) => {
          event.preventDefault();
          setKey(text.trim());
        }}
      >
        <img src="icon.svg" alt="" width="40" height="40" />
        <h1>This Ramble needs its key</h1>
        <p className="muted">
          Enter the value of <code>RAMBLE_ADMIN_KEY</code>. It is kept until you close this tab.
        </p>
        <input
          type="password"
          aria-label="Admin key"
          placeholder="Admin key"
          autoComplete="current-password"
          pattern="[ -~]+"
          title="A key has only ASCII characters."
          required
          // biome-ignore lint/a11y/noAutofocus: the page has nothing else on it.
          autoFocus
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        {refusal && (
          <p className="failure" role="alert">
            {refusal}
          </p>
        )}
        <button type="submit" className="button primary">
          Open the inspector
        </button>
      </form>
    </main>
  );
}
