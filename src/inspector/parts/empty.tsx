import type { ReactNode } from 'react';
import { Icon, type IconName } from './icon.js';

export function Empty({ title, icon = 'graph', children }: { title: string; icon?: IconName; children?: ReactNode }) {
  return (
    <div className="empty">
      <Icon name={icon} />
      <strong>{title}</strong>
      {children}
    </div>
  );
}
