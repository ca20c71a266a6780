import type { Resolvers } from '../generated.js';

export const settingsResolvers: Resolvers = {
  Query: {
    settings: async (_, __, context) => (await context.read()).settings,
  },
  Mutation: {
    updateSettings: (_, patch, context) => context.write(1, (writer) => writer.updateSettings(patch)),
  },
};
