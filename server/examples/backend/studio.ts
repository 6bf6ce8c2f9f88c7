// A studio's own service. It keeps its characters and their gold, and has Fray run its fights.
import express, { type Express } from "express";
import {
  type Backend,
  BackendError,
  type MatchEnded,
  type MatchResult,
  type PlayerRequest,
} from "fray-battle-server/backend";
import Database from "libsql";
import { Webhook } from "standardwebhooks";

const PRIZE = 100;

interface Character {
  id: string;
  name: string;
  level: number;
  gold: number;
}

/** The studio's character, in the pack's words. */
function asPlayer({ id, name, level }: Character): PlayerRequest {
  const thorns = {
    type: "trigger",
    event: "damaged",
    do: [{ type: "damage", amount: level, to: "event.source" }],
  };
  return {
    id,
    name,
    stats: { maxHp: 100 + 10 * level },
    skills: ["strike", "drink"],
    buffs: [{ buff: "veteran", level }],
    items: [{ item: "thorned-mail", slot: "chest", stats: { maxHp: 25 }, effects: [thorns] }],
    resources: { potions: 2 },
  };
}

export interface Studio {
  app: Express;
  /** Pays for results whose posts have not come, as after a long outage. */
  catchUp(): Promise<void>;
}

export function createStudio(fray: Backend, webhookSecret: string, file = ":memory:"): Studio {
  const db = new Database(file);
  db.exec(`
    create table if not exists characters (id text primary key, name text, level integer, gold integer);
    create table if not exists paid (match text primary key);
    create table if not exists cursor (only integer primary key, next text);
    insert or ignore into characters values ('ada', 'Ada', 4, 0), ('bob', 'Bob', 2, 0);
  `);
  const character = (id: unknown): Character | undefined =>
    db.prepare("select * from characters where id = ?").all(String(id))[0] as Character | undefined;

  // A result may come more than once. Its id and its gold are stored together, so it is paid once.
  const pay = db.transaction(({ id, players }: MatchResult): void => {
    if (db.prepare("insert or ignore into paid values (?)").run(id).changes === 0) return;
    // This studio also pays those whose heroes won without them. `arrived` and `secondsAbsent` would tell.
    for (const player of players.filter(({ won, left }) => won && !left))
      db.prepare("update characters set gold = gold + ? where id = ?").run(PRIZE, player.id);
  });

  const webhook = new Webhook(webhookSecret);
  const app = express();

  // The signature is of the bytes, so nothing may parse them first.
  app.post("/fray", express.raw({ type: "*/*", limit: "1mb" }), (request, response) => {
    let event: MatchEnded;
    try {
      event = webhook.verify(request.body as Buffer, request.headers as Record<string, string>) as MatchEnded;
    } catch {
      return void response.sendStatus(401);
    }
    if (event.type === "match.ended") pay(event.data);
    response.sendStatus(204);
  });

  // A real service signs its players in first, and gives each only their own ticket.
  app.post("/fights", express.json(), async (request, response) => {
    const { id, party, startTimeout } = request.body as {
      id: string;
      party: string[];
      startTimeout?: number;
    };
    const characters = party.map(character);
    if (characters.includes(undefined)) return void response.sendStatus(404);
    try {
      const players = (characters as Character[]).map(asPlayer);
      response.json(
        await fray.createMatch({
          id,
          encounter: "troll-bridge",
          vars: { difficulty: 2 },
          startTimeout,
          players,
        }),
      );
    } catch (error) {
      if (!(error instanceof BackendError)) throw error;
      response.status(error.status).json({ error: error.message });
    }
  });

  app.get("/characters/:id", (request, response) => {
    const found = character(request.params.id);
    response.status(found ? 200 : 404).json(found ?? {});
  });

  async function catchUp(): Promise<void> {
    for (;;) {
      const [saved] = db.prepare("select next from cursor").all() as { next: string }[];
      const { results, next } = await fray.results({ after: saved?.next }).catch((error: unknown) => {
        // The cursor is of a store that has been restored (409), or older than all that is kept (410). Reading
        // again from the oldest result pays nothing twice.
        if (error instanceof BackendError && [409, 410].includes(error.status)) return fray.results();
        throw error;
      });
      for (const result of results) pay(result);
      db.prepare("insert or replace into cursor values (1, ?)").run(next);
      if (results.length === 0) return;
    }
  }

  return { app, catchUp };
}
