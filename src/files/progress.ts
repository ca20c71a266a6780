/** Reports how far a stage of a long job has come, from 0 to 1. */
export type OnProgress = (stage: string, fraction: number) => void;
