import {
  AreaState,
  BattleState,
  BuffState,
  SeatState,
  Secrets,
  SkillState,
  UnitState,
} from "../../../../../shared/wire/index.ts";
import { Layout } from "../patch/fields.ts";

export const ROOT = new Layout(BattleState);
export const SEAT = new Layout(SeatState);
export const SECRETS = new Layout(Secrets);
export const UNIT = new Layout(UnitState);
export const SKILL = new Layout(SkillState);
export const BUFF = new Layout(BuffState);
export const AREA = new Layout(AreaState);
