import { defineOperation } from "./context.ts";

/** Google's palettes. A color's id is its index plus 1. */
const CALENDAR_COLORS = `#ac725e #d06b64 #f83a22 #fa573c #ff7537 #ffad46 #42d692 #16a765 #7bd148 #b3dc6c #fbe983 #fad165
  #92e1c0 #9fe1e7 #9fc6e7 #4986e7 #9a9cff #b99aff #c2c2c2 #cabdbf #cca6ac #f691b2 #cd74e6 #a47ae2`.split(/\s+/);
const EVENT_COLORS = "#a4bdfc #7ae7bf #dbadff #ff887c #fbd75b #ffb878 #46d6db #e1e1e1 #5484ed #51b749 #dc2127".split(
  " ",
);

const findColor = (palette: string[], id: string): string | undefined =>
  /^[1-9]\d?$/.test(id) ? palette[Number(id) - 1] : undefined;

export const findCalendarColor = (id: string): string | undefined => findColor(CALENDAR_COLORS, id);

export const findEventColor = (id: string): string | undefined => findColor(EVENT_COLORS, id);

/** Returns the id of the calendar color nearest to `color`, which is `#rrggbb`. */
export function findNearestCalendarColor(color: string): string {
  const readChannel = (hex: string, index: number): number => Number.parseInt(hex.slice(index, index + 2), 16);
  const distances = CALENDAR_COLORS.map((other) =>
    Math.hypot(...[1, 3, 5].map((index) => readChannel(color, index) - readChannel(other, index))),
  );
  return String(distances.indexOf(Math.min(...distances)) + 1);
}

function serializePalette(palette: string[]): object {
  return Object.fromEntries(palette.map((background, index) => [index + 1, { background, foreground: "#1d1d1d" }]));
}

export const colorOperations = [
  defineOperation({
    name: "colors.get",
    description: "Returns the colours that calendars and events can have, by id.",
    method: "GET",
    path: "/colors",
    run: () => ({
      kind: "calendar#colors",
      updated: "2012-02-14T00:00:00.000Z",
      calendar: serializePalette(CALENDAR_COLORS),
      event: serializePalette(EVENT_COLORS),
    }),
  }),
];
