import type { Place } from "../problems.ts";

/** A place in a map, with the layer and the object that are there. */
export interface MapPlace extends Place {
  about?: string;
}

/** Ends the reading of a map, or of one thing in it. Without a place, it is at whatever was being read. */
export class MapMistake extends Error {
  readonly place: MapPlace | undefined;

  constructor(message: string, place?: MapPlace) {
    super(message);
    this.place = place;
  }
}

/** Runs `read`, and puts at `place` any mistake that has none. */
export function at<T>(place: MapPlace, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof MapMistake && !error.place ? new MapMistake(error.message, place) : error;
  }
}
