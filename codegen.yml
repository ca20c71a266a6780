# The resolvers' types. `npm run generate` writes them; the build and the type check run it first.
schema: schema.graphql
generates:
  src/graphql/generated.ts:
    plugins: [typescript, typescript-resolvers]
    config:
      useTypeImports: true
      enumsAsTypes: true
      immutableTypes: true
      contextType: ./context.js#Context
      mapperTypeSuffix: Model
      scalars:
        DateTime: number
        JSON: unknown
      # What a type's resolvers receive, where that is not the type as the schema has it.
      mappers:
        Item: ../core/catalog/item.js#Item
        User: ./models.js#User
        RecommendationConnection: ../service/reader.js#Recommendations
        RecommendationEdge: ./models.js#RecommendationEdge
        Explanation: ../service/reader.js#ItemExplanation
        Event: ../core/inspection/event-list.js#ListedEvent
        Reason: ../core/explanations/reasons.js#Reason
        RecordEventsPayload: ./models.js#RecordedEvents
