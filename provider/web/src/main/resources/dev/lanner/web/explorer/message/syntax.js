// Lays out JSON and XML as pieces of `[class, text]`. Both work on the text's own tokens and never on parsed values,
// so every digit, duplicate key and entity stays as it was sent, and a body that is cut short still has a layout.

const DEPTH_MAX = 40;

const JSON_TOKEN = /"(?:[^"\\]|\\.)*"?|[{[]\s*[}\]]|[{}[\],:]|[^\s{}[\],:"]+/gs;
const XML_TOKEN = /<!--.*?(?:-->|$)|<!\[CDATA\[.*?(?:\]\]>|$)|<(?:"[^"]*"|'[^']*'|[^>])*>?|[^<]+/gs;

const newLine = (depth) => ['', `\n${'  '.repeat(Math.max(0, Math.min(depth, DEPTH_MAX)))}`];

export function jsonPieces(text) {
  const tokens = text.match(JSON_TOKEN) ?? [];
  let depth = 0;
  return tokens.flatMap((token, at) => {
    if (token === '{' || token === '[') return [['', token], newLine(++depth)];
    if (token === '}' || token === ']') return [newLine(--depth), ['', token]];
    if (token === ',') return [['', token], newLine(depth)];
    if (token === ':') return [['', ': ']];
    if (token.startsWith('"')) return [[tokens[at + 1] === ':' ? 'name' : 'string', token]];
    if (/^[{[]/.test(token)) return [['', token.replace(/\s/g, '')]];
    return [['literal', /^[\]},]?$/.test(tokens[at + 1] ?? '') ? token : `${token} `]];
  });
}

export function xmlPieces(text) {
  const tokens = (text.match(XML_TOKEN) ?? []).filter((token) => token.trim());
  const isText = (token) => !token.startsWith('<') || token.startsWith('<![CDATA[');
  const opens = (token) => /^<[^/!?]/.test(token) && !token.endsWith('/>');
  let depth = 0;
  return tokens.flatMap((token, at) => {
    if (isText(token)) return [['', token]];
    const closes = token.startsWith('</');
    if (closes) depth--;
    const staysOnLine = at === 0 || isText(tokens[at - 1]) || (closes && opens(tokens[at - 1]));
    const pieces = staysOnLine ? tagPieces(token) : [newLine(depth), ...tagPieces(token)];
    if (opens(token)) depth++;
    return pieces;
  });
}

function tagPieces(tag) {
  if (/^<[!?]/.test(tag)) return [['remark', tag]];
  return tag.split(/("[^"]*"|'[^']*')/).map((part, at) => [at % 2 === 1 ? 'string' : 'name', part]);
}
