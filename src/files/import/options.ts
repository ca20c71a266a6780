import type { KindOptions } from '../cells/kind-column.js';
import type { NumberOptions } from '../cells/number-column.js';
import type { TagOptions } from '../cells/tags-column.js';
import type { TimeOptions } from '../cells/time-parser.js';
import type { LayoutOptions } from '../columns/find-layout.js';
import type { TableOptions } from '../tables/table.js';

/** How to read a file. Each field is a flag of `ramble import`. */
export interface ReadOptions extends TableOptions, LayoutOptions, KindOptions, NumberOptions, TimeOptions, TagOptions {
  /** The top of the file's own scale, from which ratings are converted to the stored one. */
  readonly ratingScale?: number;
  /** The columns that become properties, or `none`. By default, all that have no role. */
  readonly propertyColumn?: readonly string[];
  /** Removes the tags that an item has and the file does not give it. */
  readonly replaceTags?: boolean;
  /** A table of tag ids and their names. */
  readonly tagNames?: string;
  /** Refuses a file that has any bad row. */
  readonly strict?: boolean;
}
