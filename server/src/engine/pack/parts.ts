/** The parts of a pack that running state may point to, such as configs and steps, by their place in it. */
export class Parts {
  private readonly byPlace = new Map<string, object>();
  private readonly places = new Map<object, string>();
  private readonly base: Parts | undefined;

  /** With `others`, it has their parts too, and adds none to them. */
  constructor(others?: Parts) {
    this.base = others?.base ?? others;
    if (others?.base) for (const [place, part] of others.byPlace) this.add(place, part);
  }

  add<T extends object>(place: string, part: T): T {
    // An id with a dot in it may spell another's place.
    if (this.byPlace.has(place)) return this.add(`${place}'`, part);
    this.byPlace.set(place, part);
    this.places.set(part, place);
    return part;
  }

  /** A plug-in's config may hold a buff or a template that it has made itself. */
  addFields(place: string, config: object): void {
    for (const [name, value] of Object.entries(config))
      if (value instanceof Object && !this.places.has(value)) this.add(`${place}:${name}`, value);
  }

  at(place: string): object | undefined {
    return this.byPlace.get(place) ?? this.base?.at(place);
  }

  placeOf(part: object): string | undefined {
    return this.places.get(part) ?? this.base?.placeOf(part);
  }
}
