import { ApolloClient, HttpLink, InMemoryCache } from '@apollo/client';
import { SetContextLink } from '@apollo/client/link/context';
import { relayStylePagination } from '@apollo/client/utilities';
import { session } from './session.js';

const withToken = new SetContextLink(async () => {
  const { endpoint, token } = await session();
  return { uri: endpoint, headers: { authorization: `Bearer ${token}` } };
});

/** Every argument but `first` and `after`. Leave one out, and two different lists overwrite each other. */
const LIST_ARGUMENTS = ['user', 'items', 'algorithm', 'tuning', 'filter', 'boosts', 'pinned', 'diversity'];

export const client = new ApolloClient({
  link: withToken.concat(new HttpLink()),
  cache: new InMemoryCache({
    typePolicies: { Query: { fields: { recommendations: relayStylePagination(LIST_ARGUMENTS) } } },
  }),
});
