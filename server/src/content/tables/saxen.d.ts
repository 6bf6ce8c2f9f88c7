// The part of saxen that is used here. It ships no types.
declare module "saxen" {
  type Decode = (text: string) => string;

  export class Parser {
    on(
      event: "openTag",
      hook: (name: string, attributes: () => Record<string, string>, decode: Decode) => void,
    ): void;
    on(event: "closeTag" | "text", hook: (nameOrText: string, decode: Decode) => void): void;
    parse(xml: string): void;
  }
}
