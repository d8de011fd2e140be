// Times and addresses as people type them.
import { expect, test } from "vitest";
import { readAddresses } from "@/features/mail/sending";
import { daysAfter, readClock } from "@/kit/clock";

test("a time of day is read as people type it", () => {
  expect(["9", " 09:30", "9.30", "９：３０", "24:00"].map(readClock)).toEqual([540, 570, 570, 570, 1440]);
  expect(["", "24:01", "9:60", "nine"].map(readClock)).toEqual([null, null, null, null]);
});

test("days are counted across months and years", () => {
  expect([daysAfter("2028-03-01", -1), daysAfter("2026-12-31", 1)]).toEqual(["2028-02-29", "2027-01-01"]);
});

test("addresses are parted as mail programs paste them", () => {
  expect(readAddresses('"Sales, North" <north@shop.example>; a@home.example b@home.example，c@home.example,')).toEqual([
    '"Sales, North" <north@shop.example>',
    "a@home.example",
    "b@home.example",
    "c@home.example",
  ]);
});
