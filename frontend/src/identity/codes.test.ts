import { expect, test } from "vitest";
import { charactersOf, kindOfCode } from "./codes";
import { readTransferCode, transferCodeOf } from "./transfer-code";

const TOKEN = "0123456789abcdefghjkmnpqrs";

test.each([
  ["Japanese", "ｋ７ｍー２ｑｘー９ｂｄ"],
  ["half-width Japanese", "K7Mｰ2QX･9BD"],
  ["Chinese", "K7M一2QX、9BD。"],
  ["Korean", "K7Mㅡ2QXㅡ9BD"],
  ["Arabic", "K٧Mـ٢QXـ٩BD"],
  ["Persian", "K۷M ۲QX ۹BD"],
  ["Hindi", "K७M २QX ९BD"],
  ["US International", "ḱ7m 2qx 9bd"],
])("a code from a %s keyboard is a club's", (_, typed) => {
  expect([charactersOf(typed), kindOfCode(typed)]).toEqual(["K7M2QX9BD", "club"]);
});

test("each kind is told by its length, and most of a transfer code is still one", () => {
  const transfer = transferCodeOf(TOKEN) ?? "";
  const typed = ["К7М2QХ9В", transfer, transfer.slice(10), "K7M"];
  expect(typed.map(kindOfCode)).toEqual(["table", "transfer", "transfer", undefined]);
});

test("a transfer code is read in the same way", () => {
  const typed = transferCodeOf(TOKEN)?.replace(/-/g, "ー").replace("7", "٧") ?? "";
  expect(readTransferCode(typed)).toEqual({ token: TOKEN });
});
