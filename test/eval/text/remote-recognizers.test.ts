import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { createRemoteRecognizer } from "@/lib/eval/words/remote";
import { remoteRecognizerSchema } from "@/lib/eval/words/remote/settings";
import { startRecognizerMock } from "../../mocks/recognizers";

let mockServer: Awaited<ReturnType<typeof startRecognizerMock>>;
beforeEach(async () => {
  mockServer = await startRecognizerMock();
  for (const name of ["DEEPGRAM_API_KEY", "DEEPGRAM_ACCESS_TOKEN", "OPENAI_API_KEY"])
    vi.stubEnv(name, "from-environment");
});
afterEach(() => {
  mockServer.close();
  vi.unstubAllEnvs();
});

/** A burst is [start_ms, end_ms, level]. The mock server transcribes one of level 3 as "Level3." */
function createTrack(bursts: number[][]) {
  const getLevel = (ms: number) => bursts.find(([start, end]) => ms >= start && ms < end)?.[2] ?? 0;
  return {
    utterances: bursts.map(([start_ms, end_ms]) => ({ start_ms, end_ms })),
    read: ({ start_ms, end_ms }) =>
      Float32Array.from({ length: (end_ms - start_ms) * 16 }, (_, index) => getLevel(start_ms + index / 16) / 10),
  };
}

const getExpectedWords = (bursts: number[][]) =>
  bursts.map(([start_ms, end_ms, level]) => ({ text: `Level${level}.`, start_ms, end_ms }));

const CALLER = [
  [0, 400, 1],
  [60_000, 60_700, 2],
];
const AGENT = [[30_000, 30_500, 3]];

function transcribeBursts(
  provider: string,
  model: string,
  { lanes = [CALLER, AGENT], keyTerms = [], ...settings } = {},
) {
  const base_url = mockServer.url + (provider === "openai" ? "/v1" : "");
  const recognizer = createRemoteRecognizer(
    remoteRecognizerSchema.parse({ provider, model, base_url, api_key: "secret", ...settings }),
  );
  return recognizer.transcribe({ tracks: lanes.map(createTrack), language: "en-GB", keyTerms });
}

test("no provider is on by default, whatever keys the environment holds", () => {
  expect(createRemoteRecognizer(remoteRecognizerSchema.parse(undefined))).toBeNull();
});

test.each([
  [{ provider: "deepgram", model: "nova-3" }, /needs an API key/],
  [{ provider: "openai", model: "whisper-1" }, /needs an address/],
  [{ provider: "deepgram", api_key: "k" }, /model/],
])("rejects the settings %j", (settings, cause) => expect(() => remoteRecognizerSchema.parse(settings)).toThrow(cause));

describe.each([
  ["deepgram", "nova-3"],
  ["openai", "whisper-1"],
  ["openai", "gpt-transcribe"],
])("%s %s", (provider, model) => {
  test("returns each channel's words in recording time, and bills only speech", async () => {
    const { words, cost_usd } = await transcribeBursts(provider, model, { usd_per_minute: 0.6 });
    expect(words).toEqual([getExpectedWords(CALLER), getExpectedWords(AGENT)]);
    const seconds = mockServer.requests.reduce((sum, request) => sum + request.seconds * request.lanes.length, 0);
    expect(seconds).toBeLessThan(5);
    expect(cost_usd).toBeCloseTo(seconds / 100, 8);
  });

  test("transcribes 45 utterances beside a silent channel", async () => {
    const long = Array.from({ length: 45 }, (_, index) => [index * 2000, index * 2000 + 100, 1 + (index % 9)]);
    expect((await transcribeBursts(provider, model, { lanes: [[], long] })).words).toEqual([
      [],
      getExpectedWords(long),
    ]);
  });

  test("never sends a key from the environment", async () => {
    await transcribeBursts(provider, model, { api_key: "" });
    expect(mockServer.requests[0].key).toMatch(/^(Token|Bearer) none$/);
  });
});

describe.each([
  ["deepgram", "nova-3"],
  ["openai", "whisper-1"],
])("%s failing", (provider, model) => {
  test("retries after a rate limit", async () => {
    mockServer.fault = () => mockServer.requests.length === 1 && "rate limit";
    expect((await transcribeBursts(provider, model, { lanes: [AGENT] })).words).toEqual([getExpectedWords(AGENT)]);
    expect(mockServer.requests).toHaveLength(2);
  });

  test.each([
    ["bad key", /refused the key\. \(HTTP 401\)$/],
    ["wrong shape", /malformed/],
    ["timeout", /did not answer in time/],
  ])("reports a %s without retrying", async (fault, cause) => {
    mockServer.fault = () => fault;
    const timeout_s = fault === "timeout" ? 1 : 60;
    await expect(transcribeBursts(provider, model, { lanes: [AGENT], timeout_s })).rejects.toThrow(cause);
    expect(mockServer.requests.length).toBeLessThan(2);
  });
});

test("Deepgram gets both channels at once, with as many key terms as fit", async () => {
  await transcribeBursts("deepgram", "nova-3", { keyTerms: ["Smith & Sons, Ltd", ...Array(300).fill("atorvastatin")] });
  const [{ key, fields, lanes }] = mockServer.requests;
  expect([key, lanes.length]).toEqual(["Token secret", 2]);
  expect(Object.fromEntries(fields)).toMatchObject({ model: "nova-3", language: "en-GB", mip_opt_out: "true" });
  expect(fields.getAll("keyterm")[0]).toBe("Smith & Sons Ltd");
  expect(fields.getAll("keyterm").join(" ").length).toBeLessThanOrEqual(1000);
});

test.each([
  ["whisper-1", { language: "en", prompt: "Xarelto" }],
  ["gpt-transcribe", { "languages[]": "en", "keywords[]": "Xarelto", response_format: "json" }],
])("%s gets the language and key terms in its own fields", async (model, expected) => {
  await transcribeBursts("openai", model, { keyTerms: ["Xarelto"] });
  expect(Object.fromEntries(mockServer.requests[0].fields)).toMatchObject(expected);
});
