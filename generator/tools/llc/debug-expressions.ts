/**
 * For each `!DIExpression` that stands in an instruction, llc's reader copies all of the module's metadata, which takes
 * hours on a large program. One that is a numbered node of the module costs nothing.
 */
const INLINE = /^( +(?:[\w-]+ )*DBG_\w+ .*?)(!DIExpression\([^()]*\))/gm;

export function withNumberedExpressions(mir: string): string {
  const moduleEnd = mir.startsWith("--- |") ? mir.search(/^(?:\.\.\.|---)$/m) : -1;
  if (moduleEnd < 0) return mir;
  const module = mir.slice(0, moduleEnd);
  // Functions may have nodes of their own.
  const first =
    1 + [...mir.matchAll(/^ +(?:- ')?!(\d+) = /gm)].reduce((most, [, id]) => Math.max(most, Number(id)), -1);
  const numbers = new Map<string, number>();
  const functions = mir.slice(moduleEnd).replaceAll(INLINE, (_, head: string, expression: string) => {
    if (!numbers.has(expression)) numbers.set(expression, first + numbers.size);
    return `${head}!${numbers.get(expression)}`;
  });
  return [module, ...[...numbers].map(([expression, id]) => `  !${id} = ${expression}\n`), functions].join("");
}
