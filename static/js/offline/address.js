// The offline page stands at the address that was asked for. This tells what that address meant.

/**
 * @param {{pathname: string, search: string}} address
 * @returns {{table?: string, rules?: string, start?: string, elsewhere?: true}}
 */
export function meaning({ pathname, search }) {
  // A form that could not be sent leads here with its own address in the query.
  const path = pathname === "/offline/" ? new URLSearchParams(search).get("form") : pathname;
  const [, kind, name, more] = (path ?? "/").split("/");
  if (kind === "rules") return { rules: name || "kon" };
  if (kind === "t" && name && !more) return { table: name, elsewhere: true };
  if (["games", "new", "play"].includes(kind)) return { start: name, elsewhere: true };
  return kind ? { elsewhere: true } : {};
}
