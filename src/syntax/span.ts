/** A half-open range of words or characters: `items.slice(start, end)`. */
export interface Span {
  start: number;
  end: number;
}
