import { ApolloProvider } from '@apollo/client/react';
import { useSyncExternalStore } from 'react';
import { createRoot } from 'react-dom/client';
import { client } from './client.js';
import { FilmPage } from './film-page.js';
import { Shelf } from './shelf.js';

function Shop() {
  const film = new URLSearchParams(useSyncExternalStore(onNavigation, () => location.hash).slice(1)).get('film');
  return (
    <>
      <header>
        <a href="#home">Picture House</a>
        <span>Like a film, and the shelves change.</span>
      </header>
      <main key={film}>
        {film ? (
          <FilmPage id={film} />
        ) : (
          <>
            <Shelf title="Your likes" list={{ filter: { seen: 'ONLY', seenKinds: ['like'] } }} compact />
            <Shelf title="For you" list={{}} />
          </>
        )}
      </main>
    </>
  );
}

function onNavigation(listener: () => void) {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

onNavigation(() => scrollTo(0, 0));
createRoot(document.getElementById('shop') as HTMLElement).render(
  <ApolloProvider client={client}>
    <Shop />
  </ApolloProvider>,
);
