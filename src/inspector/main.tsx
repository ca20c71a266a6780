import { createRoot } from 'react-dom/client';
import { App } from './app.js';
import './styles/base.css';
import './styles/shell.css';
import './styles/controls.css';
import './styles/content.css';
import './styles/charts.css';
import './styles/graph.css';
import './styles/recommend.css';

createRoot(document.getElementById('app') as HTMLElement).render(<App />);
