/** Thrown to skip one row. Not an Error, because a file may have millions and a stack trace is slow. */
export class Rejection {
  constructor(
    /** The same words for every row with this fault, so that they can be counted. */
    readonly cause: string,
    /** The user asked for such rows to be left out. */
    readonly wanted = false,
  ) {}
}
