/** A dependency file in the syntax that Make and Ninja share. */
export function formatDepfile(output: string, inputs: readonly string[]): string {
  const escape = (path: string): string => path.replace(/[ #]/g, "\\$&").replaceAll("$", () => "$$");
  return `${[`${escape(output)}:`, ...inputs.map(escape)].join(" ")}\n`;
}
