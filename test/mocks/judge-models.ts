import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/** Parses the WAV header independently of the product's code, so that an invalid one is detected. */
export function readWav(base64: string) {
  const bytes = Buffer.from(base64, "base64");
  if (bytes.toString("ascii", 0, 4) !== "RIFF" || bytes.readUInt32LE(40) !== bytes.length - 44)
    throw new Error(`Not a WAV file: ${bytes.length} bytes with an invalid RIFF tag or data size.`);
  const samples = new Int16Array(new Uint8Array(bytes.subarray(44)).buffer);
  const [channels, sampleRate] = [bytes.readUInt16LE(22), bytes.readUInt32LE(24)];
  return { channels, sampleRate, samples, seconds: samples.length / channels / sampleRate };
}

/** Counts dropouts: 40 ms or more of near silence that starts within 3 ms of a loud sample. */
export function countDropouts({ samples, sampleRate }) {
  const ms = sampleRate / 1000;
  let [dropoutCount, silentSampleCount] = [0, 0];
  samples.forEach((sample, index) => {
    silentSampleCount = Math.abs(sample) < 120 ? silentSampleCount + 1 : 0;
    if (
      silentSampleCount === 40 * ms &&
      samples.subarray(Math.max(0, index - 43 * ms), index).some((value) => Math.abs(value) > 1500)
    )
      dropoutCount++;
  });
  return dropoutCount;
}

function readRequest(path: string, headers, body) {
  const openAi = path.endsWith("/chat/completions");
  const parts = openAi ? [{ text: body.messages[1].content }] : body.contents.flatMap((content) => content.parts);
  const schema = openAi ? body.response_format.json_schema.schema : body.generationConfig.responseJsonSchema;
  const kind =
    { better: "pairwise", mos: "voice_audit", ready: "test" }[Object.keys(schema.properties).at(-1)] ?? "text";
  const text = parts.flatMap((part) => part.text ?? []).join("\n");
  return {
    path,
    body,
    openAi,
    kind,
    schema,
    text,
    key: headers["x-goog-api-key"] ?? headers.authorization,
    instruction: openAi ? body.messages[0].content : body.systemInstruction.parts[0].text,
    events: kind === "text" ? JSON.parse(text).events : [],
    clips: parts.flatMap((part) => (part.inlineData?.mimeType === "audio/wav" ? [readWav(part.inlineData.data)] : [])),
  };
}

export type MockJudgeRequest = ReturnType<typeof readRequest>;

/** A passing result for every criterion in the schema, except those in `overrides`. */
export function buildCriterionResults({ schema }: MockJudgeRequest, overrides = {}) {
  const pass = { rationale: "The mock found nothing wrong.", event_ids: [], verdict: "pass" };
  return Object.fromEntries(Object.keys(schema.properties).map((id) => [id, overrides[id] ?? pass]));
}

/** For the distortion dimension, prefers the clip with fewer dropouts. For any other, reports no difference. */
export function pickClipWithFewerDropouts({ instruction, clips }: MockJudgeRequest) {
  const [a, b] = clips.map(countDropouts);
  if (!instruction.includes("freer of distortion") || a === b)
    return { rationale: "The mock heard no difference.", better: "no_difference" };
  return { rationale: `The mock counted ${a} dropouts in Clip A and ${b} in Clip B.`, better: a < b ? "A" : "B" };
}

const DEFAULT_ANSWERS = {
  text: buildCriterionResults,
  pairwise: pickClipWithFewerDropouts,
  voice_audit: () => ({ rationale: "The mock gives every voice a 4.", faults: [], mos: 4 }),
  test: () => ({ ready: true }),
};

const OUTPUT_TOKENS = 100;
const THINKING_TOKENS = 50;

function buildGeminiResponse({ instruction, text, clips }: MockJudgeRequest, content: string, finishReason = "STOP") {
  const audio = Math.round(clips.reduce((sum, clip) => sum + clip.seconds * 32, 0));
  return {
    candidates: [{ content: { role: "model", parts: [{ text: content }] }, finishReason }],
    usageMetadata: {
      promptTokenCount: audio + Math.ceil((instruction.length + text.length) / 4),
      promptTokensDetails: [{ modality: "AUDIO", tokenCount: audio }],
      candidatesTokenCount: OUTPUT_TOKENS,
      thoughtsTokenCount: THINKING_TOKENS,
    },
  };
}

function buildResponse(request: MockJudgeRequest, content: string, truncated = false) {
  if (!request.openAi) return buildGeminiResponse(request, content, truncated ? "MAX_TOKENS" : "STOP");
  const choice = { message: { role: "assistant", content }, finish_reason: truncated ? "length" : "stop" };
  return { choices: [choice], usage: { prompt_tokens: 1000, completion_tokens: OUTPUT_TOKENS } };
}

/** Each returns an HTTP status and a body, or undefined to send no response. */
export const FAULTS = {
  "rate limit": () => [429, { error: { code: 429, status: "RESOURCE_EXHAUSTED", message: "Quota exceeded" } }],
  "bad key": ({ key }) => [403, { error: { code: 403, message: `The key ${key} is not valid` } }],
  timeout: () => undefined,
  blocked: ({ openAi }) => [
    200,
    openAi ? { choices: [{ message: { refusal: "No." } }] } : { promptFeedback: { blockReason: "SAFETY" } },
  ],
  "cut off": (request) => [200, buildResponse(request, JSON.stringify(DEFAULT_ANSWERS[request.kind](request)), true)],
  "not JSON": (request) => [200, buildResponse(request, "Clip A sounds better.")],
  "wrong shape": (request) => [
    200,
    buildResponse(request, '{"rationale": "", "faults": [], "mos": 9, "better": "both"}'),
  ],
};

/** Serves Gemini's generateContent and OpenAI's chat completions on a loopback port. */
export async function startJudgeMock() {
  const server = createServer(async (incoming, response) => {
    const request = readRequest(String(incoming.url), incoming.headers, await json(incoming));
    mock.requests.push(request);
    await mock.hold;
    const fault = mock.fault?.(request);
    const buildAnswer = () => (mock.answers[request.kind] ?? DEFAULT_ANSWERS[request.kind])(request);
    const outcome = fault ? FAULTS[fault](request) : [200, buildResponse(request, JSON.stringify(buildAnswer()))];
    if (outcome) response.writeHead(outcome[0], { "content-type": "application/json" }).end(JSON.stringify(outcome[1]));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const mock = {
    url: `http://127.0.0.1:${server.address().port}`,
    requests: [] as MockJudgeRequest[],
    answers: {} as Record<string, (request: MockJudgeRequest) => unknown>,
    fault: undefined as ((request: MockJudgeRequest) => keyof typeof FAULTS | false) | undefined,
    /** Responses are delayed until this resolves. */
    hold: undefined as Promise<unknown> | undefined,
    of: (kind: string) => mock.requests.filter((request) => request.kind === kind),
    reset: () => Object.assign(mock, { requests: [], answers: {}, fault: undefined, hold: undefined }),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  return mock;
}

export type JudgeMock = Awaited<ReturnType<typeof startJudgeMock>>;
