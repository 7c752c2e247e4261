/** Turns printed MIR into directives that hold a function to it, whatever numbers its registers get. */

interface MirFunction {
  readonly name: string;
  /** Indices into the lines: that of the `body:` key, and the first that is past the body. */
  readonly bodyKey: number;
  readonly end: number;
}

const REGISTER = /%\d+\b/g;

/** The functions of a MIR file, found by their top-level keys alone. */
export function findFunctions(lines: readonly string[]): MirFunction[] {
  const functions: MirFunction[] = [];
  let name: string | undefined;
  let body: Omit<MirFunction, "name"> | undefined;
  for (const [index, line] of lines.entries()) {
    if (line.startsWith("---")) [name, body] = [undefined, undefined];
    name ??= /^name:\s*(?:'(.*)'|"(.*)"|(.*?))\s*(?:\s#.*)?$/.exec(line.trimEnd())?.slice(1).join("");
    if (/^body:\s*\|/.test(line)) {
      let end = index + 1;
      while (end < lines.length && !/^\S/.test(lines[end])) end++;
      body = { bodyKey: index, end };
    }
    if (name === undefined || !body) continue;
    functions.push({ name, ...body });
    [name, body] = [undefined, undefined];
  }
  return functions;
}

function escape(text: string): string {
  return text.replace(/\{(?=\{|$)|\[(?=\[)/g, "{{[$&]}}");
}

/** Names each register after the opcode that defines it: one more instruction then renames few others. */
function nameRegisters(body: readonly string[]): Map<string, string> {
  const names = new Map<string, string>();
  const counts = new Map<string, number>();
  const used = new Set<string>();
  for (const line of body) {
    const definition = /^(.*?) = (?:[a-z][a-z-]* )*(?:G_)?([A-Za-z_]\w*)/.exec(line);
    if (!definition) continue;
    const stem = definition[2];
    for (const register of definition[1].match(REGISTER) ?? []) {
      while (!names.has(register)) {
        const count = counts.get(stem) ?? 0;
        counts.set(stem, count + 1);
        const name = count === 0 ? stem : `${stem}${/\d$/.test(stem) ? "_" : ""}${count}`;
        if (!used.has(name)) names.set(register, name);
        used.add(name);
      }
    }
  }
  return names;
}

/** One directive a line, each without its prefix, as in "-NEXT: RET". */
export function functionChecks(lines: readonly string[], { name, bodyKey, end }: MirFunction): string[] {
  const body = lines.slice(bodyKey + 1, end);
  while (body.length > 0 && !body[body.length - 1].trim()) body.pop();
  const names = nameRegisters(body);
  const seen = new Set<string>();
  const variable = (register: string): string => {
    if (!names.has(register)) return register;
    const first = !seen.has(register);
    seen.add(register);
    return `[[${names.get(register)}${first ? ":%[0-9]+" : ""}]]`;
  };
  const label = /^[\w.]+$/.test(name) ? name : `{{['"]?}}${escape(name)}{{['"]?}}`;
  const checks = body.map((line, index) => {
    if (!line.trim()) return line ? "-NEXT: {{ $}}" : "-EMPTY:";
    // Without the anchor, an immediate of 1 would match one of 12.
    const text = escape(line.trim()).replace(REGISTER, variable) + (/^\s*bb\..*:$/.test(line) ? "" : "{{$}}");
    return `${index === 0 ? "" : "-NEXT"}: ${text}`;
  });
  return [`-LABEL: name: ${label}{{$}}`, ...checks];
}
