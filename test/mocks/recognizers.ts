import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { readWav } from "./judge-models";

const PAUSE_S = 0.2;

/** Each burst of sound on each channel, with its peak, so that a reply depends on the audio that was sent. */
function findBursts(bytes: Buffer) {
  const { channels, sampleRate, samples, seconds } = readWav(bytes.toString("base64"));
  const channelBursts = Array.from({ length: channels }, (_, channel) => {
    const bursts: { start: number; end: number; peak: number }[] = [];
    for (let index = channel; index < samples.length; index += channels) {
      const [level, time] = [Math.abs(samples[index]) / 32768, Math.floor(index / channels) / sampleRate];
      if (level < 0.02) continue;
      const last = bursts.at(-1);
      if (last && time - last.end < PAUSE_S) Object.assign(last, { end: time, peak: Math.max(last.peak, level) });
      else bursts.push({ start: time, end: time, peak: level });
    }
    return bursts;
  });
  return { lanes: channelBursts, seconds };
}

async function readRequest(incoming) {
  const url = new URL(incoming.url, "http://mock");
  const body = await buffer(incoming);
  const common = { path: url.pathname, key: incoming.headers.authorization };
  if (url.pathname === "/v1/listen") return { ...common, fields: url.searchParams, ...findBursts(body) };
  const fields = await new Response(body, { headers: { "content-type": incoming.headers["content-type"] } }).formData();
  return { ...common, fields, ...findBursts(Buffer.from(await fields.get("file").arrayBuffer())) };
}

function buildResponse({ path, fields, lanes: channelBursts, seconds }, getText) {
  const toWords = (bursts) =>
    bursts.map(({ start, end, peak }) => ({
      word: getText(peak).toLowerCase().replace(/\W/g, ""),
      punctuated_word: getText(peak),
      start,
      end,
    }));
  const joinWords = (words) => words.map((word) => word.punctuated_word).join(" ");
  if (path === "/v1/listen") {
    // Without the option, Deepgram mixes the channels into one.
    const channelWords = (fields.get("multichannel") === "true" ? channelBursts : [channelBursts.flat()]).map(toWords);
    const channels = channelWords.map((words) => ({
      alternatives: [{ transcript: joinWords(words), confidence: 0.9, words }],
    }));
    return {
      metadata: { request_id: "mock", duration: seconds, channels: channels.length },
      results: { channels },
    };
  }
  const words = toWords(channelBursts[0]);
  const timed = fields.get("response_format") === "verbose_json" && fields.get("timestamp_granularities[]") === "word";
  return {
    text: joinWords(words),
    ...(timed && { words: words.map(({ word, start, end }) => ({ word, start, end })) }),
  };
}

const FAULTS = {
  "rate limit": () => [429, { err_code: "TOO_MANY_REQUESTS" }],
  "bad key": ({ key }) => [401, { err_code: "INVALID_AUTH", err_msg: `${key} is not valid` }],
  "wrong shape": () => [200, { results: {} }],
  timeout: () => undefined,
};

/** Serves Deepgram's /v1/listen and OpenAI's /v1/audio/transcriptions on a loopback port. Each burst is one word. */
export async function startRecognizerMock(getText = (peak: number) => `Level${Math.round(peak * 10)}.`) {
  const server = createServer(async (incoming, response) => {
    const request = await readRequest(incoming);
    mock.requests.push(request);
    const fault = mock.fault?.();
    const outcome = fault ? FAULTS[fault](request) : [200, buildResponse(request, getText)];
    if (outcome) response.writeHead(outcome[0], { "content-type": "application/json" }).end(JSON.stringify(outcome[1]));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const mock = {
    url: `http://127.0.0.1:${server.address().port}`,
    requests: [],
    fault: undefined as (() => keyof typeof FAULTS | false) | undefined,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  return mock;
}
