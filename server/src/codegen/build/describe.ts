import ts from "typescript";
import { CLIENT_MESSAGES } from "../../../../shared/wire/index.ts";
import { packagePath } from "../../paths.ts";
import { type Message, pascal, type Protocol } from "../model.ts";
import { Shapes } from "./shapes.ts";

const MODULES = ["wire/index.ts", "wire/messages.ts", "profile.ts"].map((name) =>
  packagePath("shared", name),
);
/** These list messages by name, and never travel themselves. `Input` is what the server makes of one. */
const NOT_SENT = ["BattleMessages", "BattleReplies", "QueueMessages", "Input"];

/** Asks the compiler what the types and zod schemas of `shared/` come to. */
export function describeProtocol(): Protocol {
  const program = ts.createProgram(MODULES, {
    strict: true,
    module: ts.ModuleKind.NodeNext,
    lib: ["lib.es2023.d.ts"],
    types: [],
  });
  const checker = program.getTypeChecker();
  const shapes = new Shapes(checker);
  const [wire, schemas, profile] = MODULES.map((path) => {
    const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path)!)!);
    return new Map(exported.map((symbol) => [symbol.name, symbol]));
  }) as [Map<string, ts.Symbol>, Map<string, ts.Symbol>, Map<string, ts.Symbol>];
  const member = (type: ts.Type, name: string): ts.Type | undefined => {
    const symbol = type.getProperty(name);
    return symbol && checker.getTypeOfSymbol(symbol);
  };

  const payloads = new Map<string, Message>();
  for (const [name, symbol] of schemas) {
    const zod = symbol.flags & ts.SymbolFlags.Variable && member(checker.getTypeOfSymbol(symbol), "_zod");
    if (zod) payloads.set(name, { name, doc: "", payload: shapes.of(member(zod, "input")!, pascal(name)) });
  }
  for (const [name, symbol] of [...wire, ...profile]) {
    if (!(symbol.flags & (ts.SymbolFlags.Interface | ts.SymbolFlags.TypeAlias))) continue;
    // One that is also a value is a schema of the state.
    if (symbol.flags & ts.SymbolFlags.Value || NOT_SENT.includes(name)) continue;
    const type = checker.getDeclaredTypeOfSymbol(symbol);
    if (shapes.isData(type)) shapes.of(type, name);
  }

  const listed = (table: string, suffix: string): Message[] =>
    checker.getPropertiesOfType(checker.getDeclaredTypeOfSymbol(wire.get(table)!)).map((symbol) => ({
      name: symbol.name,
      doc: shapes.docOf(symbol),
      payload: shapes.of(checker.getTypeOfSymbol(symbol), pascal(symbol.name) + suffix),
    }));
  const replies = listed("BattleReplies", "Reply");
  return {
    toBattle: Object.values(CLIENT_MESSAGES).map((name) => ({
      doc: "",
      payload: null,
      ...payloads.get(`${name}Message`),
      name,
      reply: replies.find((reply) => reply.name === name)?.payload ?? undefined,
    })),
    fromBattle: listed("BattleMessages", "Notice"),
    fromQueue: listed("QueueMessages", "Notice"),
    structures: shapes.structures,
  };
}
