import { expect, test } from "vitest";
import { randomText } from "./token";
import { readTransferCode, transferCodeOf } from "./transfer-code";

// The services' tests pin the same pair.
const token = "0123456789abcdefghjkmnpqrs";
const code = "0123-4567-89AB-CDEF-GHJK-MNPQ-RSJR";

test("a code is the token, grouped, with a checksum", () => {
  expect(transferCodeOf(token)).toBe(code);
  expect(transferCodeOf(randomText())).toMatch(/^[0-7]\w{3}(-\w{4}){6}$/);
});

test.each([
  `${code.toLowerCase().replaceAll("-", " ")}\n`,
  code.replaceAll("-", "\u2013"),
  code.replace("0", "O").replace("1", "l"),
])("%j is understood", (typed) => {
  expect(readTransferCode(typed)).toEqual({ token });
});

test("a mistyped code says what is wrong", () => {
  expect(readTransferCode(code.slice(1))).toEqual({ fault: "length" });
  expect(readTransferCode(code.replace("45", "54"))).toEqual({ fault: "typo" });
});
