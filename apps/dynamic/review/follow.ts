/** The line at which a quote now starts: of several, the one nearest to where it was. diff.Find is its twin in Go. */
export function findQuote(lines: Map<number, { text: string }>, quote: string, was: number): number | undefined {
  const quoted = quote.split("\n");
  const holds = (start: number) => quoted.every((text, offset) => lines.get(start + offset)?.text === text);
  if (holds(was)) return was;
  return [...lines.keys()].filter(holds).sort((a, b) => Math.abs(a - was) - Math.abs(b - was) || a - b)[0];
}
