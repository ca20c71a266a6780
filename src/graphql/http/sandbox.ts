import type { GraphQLServerContext } from '@apollo/server';
import { ApolloServerPluginLandingPageLocalDefault } from '@apollo/server/plugin/landingPage/default';

/** It runs on any graph, an empty one too. */
export const SANDBOX_EXAMPLE = `# Give $user a value under Variables. Without one, the list is what is trending.
query ForYou($user: ID) {
  recommendations(user: $user, first: 5) {
    edges {
      node { id title }
      score
      reasons(first: 1) { text }
    }
    diagnostics { note }
  }
}`;

/** The page of Apollo Sandbox. It holds no data, so it is served apart from the API, to callers without a key too. */
export async function sandboxPage(exampleUser: string | null = null): Promise<string> {
  const plugin = ApolloServerPluginLandingPageLocalDefault({
    document: SANDBOX_EXAMPLE,
    variables: { user: exampleUser },
    embed: { runTelemetry: false, initialState: { pollForSchemaUpdates: false } },
  });
  const listener = await plugin.serverWillStart?.({} as GraphQLServerContext);
  const { html = '' } = (listener && (await listener.renderLandingPage?.())) || {};
  return typeof html === 'string' ? html : html();
}
