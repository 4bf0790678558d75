// Cycles are generated from a team's settings and the clock. The API cannot create one directly.
import { defineJob } from "../../../service-kit/jobs.ts";
import { DAY, fromTimestamp, toTimestamp } from "../../../service-kit/time.ts";
import { addDays, getStartOfDay } from "../../../service-kit/time-zones.ts";
import { LinearContext } from "../context.ts";
import { toDay } from "../dates.ts";
import { createArgumentError, createInputError } from "../errors.ts";
import { CLOSED_TYPES, quoteStrings, selectReferencedColumn } from "../model/expressions.ts";
import { Cycle, Issue, type RowOf, Team } from "../model/index.ts";
import { requireRow } from "../sql/find.ts";
import { cycles, issues, states, teams } from "../tables/index.ts";
import { toPatch } from "./inputs.ts";
import { archiveRow, getNextPosition, insertRow, type Mutation, updateRow } from "./rows.ts";

type CycleRow = RowOf<typeof cycles>;
type TeamRow = RowOf<typeof teams>;

const MAX_SHIFT_DAYS = 365;

function listCycles(context: LinearContext, teamId: string): CycleRow[] {
  return context.store.select(cycles, "WHERE teamId = ? AND archivedAt IS NULL ORDER BY startsAt", teamId);
}

const shiftTimestamp = (timestamp: string, days: number, timeZone: string): string =>
  toTimestamp(addDays(fromTimestamp(timestamp), days, timeZone));

/** Inserts cycles until `team` has `upcomingCycleCount` future ones. If cycles are disabled, archives the future ones. */
export function scheduleCycles(context: LinearContext, team: TeamRow, firstStart?: number): void {
  const existing = listCycles(context, team.id);
  const upcoming = existing.filter(({ startsAt }) => startsAt > context.timestamp);
  if (!team.cyclesEnabled) {
    for (const { id } of upcoming) archiveCycle(context, id);
    return;
  }
  const { timezone, cycleDuration, cycleCooldownTime } = team;
  const period = (cycleDuration + cycleCooldownTime) * 7;
  const last = existing.at(-1);
  let start = last
    ? addDays(fromTimestamp(last.endsAt), cycleCooldownTime * 7, timezone)
    : getFirstCycleStart(context, team, firstStart);
  // Skip the periods that have already ended.
  start = addDays(start, Math.max(0, Math.floor((context.now - start) / DAY / period)) * period, timezone);
  let number = Math.max(1, getNextPosition(context, Cycle, "number", "teamId", team.id, 1));
  for (let count = upcoming.length; count < team.upcomingCycleCount; start = addDays(start, period, timezone)) {
    const end = addDays(start, cycleDuration * 7, timezone);
    if (end > context.now)
      insertRow(context, Cycle, {
        teamId: team.id,
        number: number++,
        startsAt: toTimestamp(start),
        endsAt: toTimestamp(end),
      });
    if (start > context.now) count += 1;
  }
}

function getFirstCycleStart(
  { now }: LinearContext,
  { timezone, cycleStartDay }: TeamRow,
  requestedStart?: number,
): number {
  if (requestedStart !== undefined && Math.abs(requestedStart - now) > MAX_SHIFT_DAYS * DAY)
    throw createArgumentError("cycleEnabledStartDate", "must be within a year from now");
  const weekday = new Date(toDay(now, timezone)).getUTCDay();
  return getStartOfDay(requestedStart ?? addDays(now, -((weekday - cycleStartDay + 7) % 7), timezone), timezone);
}

/** Completes a cycle, and moves its open issues to the next one. */
function completeCycle(context: LinearContext, cycle: CycleRow, completedAt: string): void {
  updateRow(context, Cycle, cycle.id, { completedAt });
  const next = listCycles(context, cycle.teamId).find(
    (other) => !other.completedAt && other.endsAt > context.timestamp,
  );
  context.store.query(
    `UPDATE ${Issue.from} SET cycleId = ?2, uncompletedInCycleUponCloseId = ?1, addedToCycleAt = iif(?2 IS NULL, NULL, ?3), updatedAt = ?3
      WHERE cycleId = ?1 AND archivedAt IS NULL AND ${selectReferencedColumn(states, "type", "teamStateId")} NOT IN (${quoteStrings(CLOSED_TYPES)})`,
    cycle.id,
    next?.id ?? null,
    context.timestamp,
  );
}

/** Completes a cycle at its end, and schedules the team's next one. */
export const completeCycleJob = defineJob({
  table: cycles,
  dueColumn: "endsAt",
  where: `completedAt IS NULL AND archivedAt IS NULL AND ${selectReferencedColumn(teams, "cyclesEnabled AND referenced.archivedAt IS NULL", "t.teamId")}`,
  run(serviceContext, cycle) {
    const context = new LinearContext(serviceContext);
    scheduleCycles(context, context.store.get(teams, { id: cycle.teamId }) as TeamRow);
    completeCycle(context, cycle, cycle.endsAt);
  },
});

function archiveCycle(context: LinearContext, id: string): string {
  context.store.update(issues, { cycleId: id }, { cycleId: null, addedToCycleAt: null });
  return archiveRow(context, Cycle, id);
}

const createScheduleError = (reason: string): Error => createInputError("Invalid cycle schedule", reason);

const cycleUpdate: Mutation = (context, { id, input }) => {
  const cycle = requireRow(context, Cycle, id);
  const patch = toPatch(context, Cycle, input);
  const next = { ...cycle, ...patch };
  if (next.startsAt !== cycle.startsAt || next.endsAt !== cycle.endsAt) rescheduleCycle(context, cycle, next);
  return updateRow(context, Cycle, cycle.id, patch);
};

/** Validates a cycle's new dates, and shortens the adjacent cycles that they overlap. */
function rescheduleCycle(context: LinearContext, cycle: CycleRow, { startsAt, endsAt }: CycleRow): void {
  const today = toTimestamp(getStartOfDay(context.now, requireRow(context, Team, cycle.teamId).timezone));
  if (cycle.completedAt) throw createScheduleError("The dates of a completed cycle cannot be changed.");
  if (startsAt !== cycle.startsAt && cycle.startsAt <= context.timestamp)
    throw createScheduleError("The start of an active cycle cannot be changed.");
  if (endsAt < today || (startsAt !== cycle.startsAt && startsAt < today))
    throw createScheduleError("A cycle's dates cannot be moved before today.");
  if (endsAt <= startsAt) throw createScheduleError("A cycle must end after it starts.");
  if (fromTimestamp(endsAt) - fromTimestamp(cycle.endsAt) > MAX_SHIFT_DAYS * DAY)
    throw createScheduleError("A cycle's end can be moved by at most a year.");

  for (const other of listCycles(context, cycle.teamId)) {
    const isEarlier = other.startsAt < cycle.startsAt;
    if (other.id === cycle.id || (isEarlier ? other.endsAt <= startsAt : other.startsAt >= endsAt)) continue;
    const span = isEarlier
      ? { startsAt: other.startsAt, endsAt: startsAt }
      : { startsAt: endsAt, endsAt: other.endsAt };
    if (fromTimestamp(span.endsAt) - fromTimestamp(span.startsAt) < DAY)
      throw createScheduleError("The neighbouring cycle must stay at least one day long.");
    updateRow(context, Cycle, other.id, span);
  }
}

const cycleShiftAll: Mutation = (context, { input }) => {
  const first = requireRow(context, Cycle, String(input.id));
  const days = Number(input.daysToShift);
  if (!Number.isInteger(days) || Math.abs(days) > MAX_SHIFT_DAYS)
    throw createArgumentError("daysToShift", `must be a whole number from -${MAX_SHIFT_DAYS} to ${MAX_SHIFT_DAYS}`);
  if (first.startsAt <= context.timestamp || first.completedAt)
    throw createScheduleError("Only a cycle that has not started can be shifted.");
  const { id: teamId, timezone } = requireRow(context, Team, first.teamId);
  const teamCycles = listCycles(context, teamId);
  const start = shiftTimestamp(first.startsAt, days, timezone);
  if (
    start <= context.timestamp ||
    teamCycles.some(({ startsAt, endsAt }) => startsAt < first.startsAt && endsAt > start)
  ) {
    throw createScheduleError("The shifted cycle would start in the past, or before the previous one ends.");
  }
  for (const { id, startsAt, endsAt } of teamCycles.filter(({ startsAt }) => startsAt >= first.startsAt)) {
    updateRow(context, Cycle, id, {
      startsAt: shiftTimestamp(startsAt, days, timezone),
      endsAt: shiftTimestamp(endsAt, days, timezone),
    });
  }
  updateRow(context, Team, teamId, { cycleStartDay: new Date(toDay(fromTimestamp(start), timezone)).getUTCDay() });
  return first.id;
};

const cycleStartUpcomingCycleToday: Mutation = (context, args) => {
  const { id, teamId } = requireRow(context, Cycle, args.id);
  const team = requireRow(context, Team, teamId);
  const teamCycles = listCycles(context, teamId);
  if (teamCycles.find(({ startsAt }) => startsAt > context.timestamp)?.id !== id)
    throw createScheduleError("Only the team's next cycle can be started.");
  const today = toTimestamp(getStartOfDay(context.now, team.timezone));
  updateRow(context, Cycle, id, { startsAt: today });
  for (const current of teamCycles.filter(
    ({ startsAt, completedAt }) => startsAt <= context.timestamp && !completedAt,
  )) {
    if (current.endsAt > today) updateRow(context, Cycle, current.id, { endsAt: today });
    completeCycle(context, current, context.timestamp);
  }
  if (team.cyclesEnabled) scheduleCycles(context, team);
  return id;
};

export const cycleMutations: Record<string, Mutation> = {
  cycleCreate: () => {
    throw createInputError(
      "Cycle creation is not supported.",
      "Cycles are generated from the team's cycle settings. Change those with teamUpdate.",
    );
  },
  cycleUpdate,
  cycleArchive: (context, { id }) => archiveCycle(context, requireRow(context, Cycle, id).id),
  cycleShiftAll,
  cycleStartUpcomingCycleToday,
};
