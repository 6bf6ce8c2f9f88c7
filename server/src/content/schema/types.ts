import type { z } from "zod";
import {
  effectFields,
  effectSchema,
  type Fields,
  nodeFields,
  nodeSchema,
  type Registry,
  searchSchema,
  stepFields,
  stepSchema,
} from "../../engine/index.ts";

export interface TypeEntry {
  readonly type: string;
  readonly description: string;
  readonly fields: Fields;
}

/** Effects, steps or nodes: objects whose `type` decides their fields. */
export interface Family {
  readonly noun: "effect" | "step" | "node";
  readonly types: readonly TypeEntry[];
  /** The fields that every type of the family has. */
  readonly shared: Fields;
  schemaOf(entry: TypeEntry): z.ZodObject;
}

export function familiesOf({ effects, steps, nodes }: Registry): Family[] {
  const sorted = (types: Iterable<TypeEntry>): TypeEntry[] =>
    [...types].sort((a, b) => (a.type < b.type ? -1 : 1));
  return [
    { noun: "effect", types: sorted(effects.values()), shared: effectFields, schemaOf: effectSchema },
    { noun: "step", types: sorted(steps.values()), shared: stepFields, schemaOf: stepSchema },
    { noun: "node", types: sorted(nodes.values()), shared: nodeFields, schemaOf: nodeSchema },
  ];
}

/** Every schema that the engine applies only once it has seen a value. */
export function typedSchemas(registry: Registry): z.ZodObject[] {
  return [...familiesOf(registry).flatMap(({ types, schemaOf }) => types.map(schemaOf)), searchSchema];
}
