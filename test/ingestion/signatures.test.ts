import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { RECEIVERS } from "@/lib/features/ingestion/webhooks/receivers";

const NOW = 1_800_000_000_000;
const JSON_BODY = '{"a":1}';
const FORM_BODY = "RecordingSid=RE1&CallSid=CA1";
const TIME_DOT_BODY = "b8e8ab793e3150e461a4bd064581380b7d9253e35d63e39a08fe9e00fd1f31c2";

// Retell's and Twilio's vectors come from their SDKs, and the others from the published recipes.
const VECTORS = [
  [
    "retell",
    JSON_BODY,
    { "x-retell-signature": `v=${NOW},d=2890c17f7f4a64ea0c78222e9ac6594bcf5316bf0d52b12eff87e7770e7ebb0a` },
  ],
  ["elevenlabs", JSON_BODY, { "elevenlabs-signature": `t=1800000000,v0=${TIME_DOT_BODY}` }],
  ["vapi", JSON_BODY, { "x-signature": TIME_DOT_BODY, "x-timestamp": "1800000000" }],
  ["twilio", FORM_BODY, { "x-twilio-signature": "0V1ikAgECrpGptLYe+QlzQRAoA0=" }],
  [
    "twilio",
    FORM_BODY,
    {
      "x-twilio-signature": "NRe8ssJsOBvH/sON2tIX2fozMkO7xYDZfy+3a+gRd+U=",
      "x-twilio-webhooks-signature-settings": "key=k,algorithm=HMAC_SHA256",
    },
  ],
] as const;

function isSigned(platform, body: string, headers, { key = "test-key", url = "https://example.com/hook" } = {}) {
  return RECEIVERS[platform].isSigned({ url, headers: new Headers(headers), body: Buffer.from(body) }, key);
}

beforeEach(() => void vi.setSystemTime(NOW));
afterEach(() => void vi.useRealTimers());

describe.each(VECTORS)("%s", (platform, body, headers) => {
  test("accepts the vector", () => expect(isSigned(platform, body, headers)).toBe(true));

  test("rejects a different body, a different key and a missing signature", () => {
    expect(isSigned(platform, body.replace("1", "2"), headers)).toBe(false);
    expect(isSigned(platform, body, headers, { key: "other-key" })).toBe(false);
    expect(isSigned(platform, body, {})).toBe(false);
  });
});

test.each([
  [VECTORS[0], 5],
  [VECTORS[1], 30],
])("rejects a signature older than the platform's maximum age", ([platform, body, headers], minutes) => {
  vi.setSystemTime(NOW + minutes * 60_000);
  expect(isSigned(platform, body, headers)).toBe(true);
  vi.setSystemTime(NOW + minutes * 60_000 + 1);
  expect(isSigned(platform, body, headers)).toBe(false);
});

test("accepts Vapi's shared secret in x-vapi-secret or authorization", () => {
  expect(isSigned("vapi", "", { "x-vapi-secret": "test-key" })).toBe(true);
  expect(isSigned("vapi", "", { authorization: "Bearer test-key" })).toBe(true);
  expect(isSigned("vapi", "", { authorization: "Bearer test" })).toBe(false);
});

test("Twilio's signature covers the URL's query, and matches with or without the port", () => {
  const [platform, body, headers] = VECTORS[3];
  expect(isSigned(platform, body, headers, { url: "https://example.com:8443/hook" })).toBe(true);
  expect(isSigned(platform, body, headers, { url: "https://example.com/hook?a=1" })).toBe(false);
});
