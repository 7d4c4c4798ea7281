import { readFileSync } from "node:fs";
import truth from "../fixtures/sample-truth.json" with { type: "json" };

/** Loads a sample call's log events, each with the ground-truth start and end of its speech. */
export function loadCallFixture(name: keyof typeof truth) {
  const log = JSON.parse(readFileSync(`samples/${name}.json`, "utf8"));
  const truthLines = truth[name].lines;
  const steps = log.events
    .filter(({ src }) => src !== "reference")
    .map((event, index) => {
      if (event.src === "tool")
        return { ...event, id: `t${index}`, tool: true, start: event.t_ms, end: event.t_ms + event.latency_ms };
      const caller = event.src === "stt_live";
      const line = caller
        ? truthLines.findLast(({ ch, start_ms }) => ch === "caller" && start_ms < event.t_ms)
        : truthLines.find(({ ch, end_ms }) => ch === "agent" && end_ms > event.t_ms);
      const text = event.text ?? event.generated;
      return {
        id: `i${index}`,
        caller,
        text,
        start: line.start_ms,
        end: line.end_ms,
        played: "unplayed" in line ? line.text : undefined,
      };
    });
  return {
    id: log.call_id,
    t0: Date.parse(log.t0_utc),
    tags: log.tags,
    steps,
    speech: steps.filter(({ tool }) => !tool),
  };
}

export type CallFixture = ReturnType<typeof loadCallFixture>;

/** A marker for prompts, keys and private addresses, which must never be stored. */
export const SECRET = "do-not-keep-this";

const formatIso = (epoch: number) => new Date(epoch).toISOString();
const formatClockTime = (ms: number) => formatIso(ms).slice(11, 23);
const toJson = JSON.stringify;

function createTimedWords({ text, start, end }) {
  const words = text.split(" ");
  const toTime = (index) => (start + ((end - start) * index) / words.length) / 1000;
  return words.map((word, index) => ({ word: `${word} `, start: toTime(index), end: toTime(index + 1) }));
}

export function createVapiReport({ id, t0, tags, steps }: CallFixture, artifact = {}) {
  const toTime = (ms) => ({ time: t0 + ms, secondsFromStart: ms / 1000 });
  const messages = steps.flatMap((step) =>
    step.tool
      ? [
          {
            role: "tool_calls",
            ...toTime(step.start),
            message: "",
            toolCalls: [{ id: step.id, type: "function", function: { name: step.name, arguments: toJson(step.args) } }],
          },
          {
            role: "tool_call_result",
            ...toTime(step.end),
            toolCallId: step.id,
            name: step.name,
            result: toJson(step.result),
          },
        ]
      : {
          role: step.caller ? "user" : "bot",
          message: step.text,
          ...toTime(step.start),
          endTime: t0 + step.end,
          duration: 481,
        },
  );
  return {
    message: {
      type: "end-of-call-report",
      call: { id, status: "queued", assistantId: "a1", monitor: { controlUrl: SECRET } },
      assistant: { name: tags.agent, server: { secret: SECRET } },
      assistantVersion: tags.release,
      startedAt: formatIso(t0),
      endedReason: "customer-ended-call",
      analysis: {},
      artifact: { messages: [{ role: "system", message: SECRET, ...toTime(0) }, ...messages], ...artifact },
    },
  };
}

export function createRetellEvent({ id, t0, tags, steps }: CallFixture, call = {}) {
  const entries = steps.flatMap((step, response_id) =>
    step.tool
      ? [
          {
            role: "tool_call_invocation",
            tool_call_id: step.id,
            name: step.name,
            arguments: toJson(step.args),
            time_sec: step.start / 1000,
          },
          {
            role: "tool_call_result",
            tool_call_id: step.id,
            content: toJson(step.result),
            successful: true,
            time_sec: step.end / 1000,
          },
        ]
      : {
          role: step.caller ? "user" : "agent",
          content: step.text,
          words: createTimedWords(step),
          metadata: step.caller ? null : { response_id },
        },
  );
  return {
    event: "call_ended",
    call: {
      call_id: id,
      call_status: "ended",
      agent_name: tags.agent,
      agent_version: tags.release,
      start_timestamp: t0,
      access_token: SECRET,
      transcript_with_tool_calls: entries,
      ...call,
    },
  };
}

export function createElevenLabsEvent({ id, t0, tags, steps }: CallFixture) {
  const transcript = steps.flatMap((step) => {
    const turn = {
      role: step.caller ? "user" : "agent",
      time_in_call_secs: Math.floor(step.start / 1000),
      message: null,
      tool_calls: null,
      tool_results: null,
    };
    if (step.played) return { ...turn, message: `${step.played}...`, original_message: step.text, interrupted: true };
    if (!step.tool) return { ...turn, message: step.text };
    return [
      { ...turn, tool_calls: [{ request_id: step.id, tool_name: step.name, params_as_json: toJson(step.args) }] },
      {
        ...turn,
        tool_results: [
          {
            request_id: step.id,
            result_value: toJson(step.result),
            is_error: false,
            tool_latency_secs: step.latency_ms / 1000,
          },
        ],
      },
    ];
  });
  const data = { conversation_id: id, agent_id: tags.agent, version_id: tags.release, status: "done", transcript };
  return {
    type: "post_call_transcription",
    data: {
      ...data,
      metadata: { start_time_unix_secs: t0 / 1000 },
      conversation_initiation_client_data: { prompt: SECRET },
    },
  };
}

function createLiveKitReport({ id, t0, tags, steps }: CallFixture, startUnitMs: number) {
  const toTime = (ms) => (t0 + ms) / 1000;
  const items = steps.flatMap((step) =>
    step.tool
      ? [
          {
            type: "function_call",
            id: step.id,
            call_id: step.id,
            name: step.name,
            arguments: toJson(step.args),
            created_at: toTime(step.start),
          },
          {
            type: "function_call_output",
            id: step.id,
            call_id: step.id,
            output: toJson(step.result),
            is_error: false,
            created_at: toTime(step.end),
          },
        ]
      : {
          type: "message",
          id: step.id,
          role: step.caller ? "user" : "assistant",
          content: [step.played ?? step.text],
          interrupted: Boolean(step.played),
          created_at: toTime(step.end),
          metrics: { started_speaking_at: toTime(step.start), stopped_speaking_at: toTime(step.end) },
        },
  );
  const opening = [
    { type: "agent_handoff", id: "h", new_agent_id: tags.agent },
    { type: "agent_config_update", id: "c", instructions: SECRET },
  ];
  return {
    job_id: id,
    events: [],
    audio_recording_started_at: t0 / startUnitMs,
    audio_recording_path: SECRET,
    chat_history: { items: [...opening, ...items] },
  };
}

function createPipecatSession({ id, t0, tags, steps }: CallFixture) {
  const toTime = (ms) => formatIso(t0 + ms).replace("Z", "+00:00");
  const messages = steps.flatMap((step) =>
    step.tool
      ? [
          {
            role: "tool_call",
            tool_call_id: step.id,
            function_name: step.name,
            arguments: step.args,
            timestamp: toTime(step.start),
          },
          { role: "tool_result", tool_call_id: step.id, result: step.result, timestamp: toTime(step.end) },
        ]
      : {
          role: step.caller ? "user" : "assistant",
          content: step.text,
          timestamp: toTime(step.start),
          interrupted: Boolean(step.played),
        },
  );
  return { call_id: id, recording_started_at: toTime(0), tags, messages };
}

/** Returns each event with the offset at which the client received it. */
export function createRealtimeEvents({ id, tags, steps }: CallFixture): [number, object][] {
  const session = { id, instructions: SECRET, prompt: { id: tags.agent, version: tags.release } };
  const events = steps.flatMap(({ id: item_id, ...step }) => {
    if (step.tool) {
      return [
        [
          step.start,
          {
            type: "response.function_call_arguments.done",
            call_id: item_id,
            name: step.name,
            arguments: toJson(step.args),
          },
        ],
        [
          step.end,
          {
            type: "conversation.item.create",
            item: { type: "function_call_output", call_id: item_id, output: toJson(step.result) },
          },
        ],
      ];
    }
    if (step.caller) {
      return [
        [step.start, { type: "input_audio_buffer.speech_started", item_id, audio_start_ms: step.start - 300 }],
        [step.end + 500, { type: "input_audio_buffer.speech_stopped", item_id, audio_end_ms: step.end + 500 }],
        [
          step.end + 2500,
          { type: "conversation.item.input_audio_transcription.completed", item_id, transcript: step.text },
        ],
      ];
    }
    return [
      [step.start, { type: "response.output_audio_transcript.delta", item_id, delta: step.text }],
      [step.start + 700, { type: "response.output_audio_transcript.done", item_id, transcript: step.text }],
      ...(step.played
        ? [[step.end, { type: "conversation.item.truncated", item_id, audio_end_ms: step.end - step.start }]]
        : []),
    ];
  });
  return [[0, { type: "session.created", session }], ...events].sort(([a], [b]) => a - b);
}

export const formatAdkChunkName = (side: "input" | "output", epoch: number) =>
  `adk_live_audio_storage_${side}_audio_${epoch}.pcm`;

export function createAdkSession({ id, t0, tags, steps }: CallFixture) {
  const event = (ms, author, fields) => ({ author, timestamp: (t0 + ms) / 1000, ...fields });
  const part = (ms, author, contentPart) => event(ms, author, { content: { parts: [contentPart] } });
  const audio = (ms, side) =>
    part(ms, "agent", {
      fileData: { fileUri: `artifact://app/u/${id}/_adk_live/${formatAdkChunkName(side, t0 + ms)}#0` },
    });
  const events = steps.flatMap((step) => {
    if (step.tool) {
      return [
        part(step.start, "agent", { functionCall: { id: step.id, name: step.name, args: step.args } }),
        part(step.end, "agent", { functionResponse: { id: step.id, name: step.name, response: step.result } }),
      ];
    }
    const transcription = { text: step.text, finished: true };
    if (step.caller) return event(step.end + 100, "user", { inputTranscription: transcription });
    return [
      event(step.end, "agent", { outputTranscription: transcription, interrupted: Boolean(step.played) }),
      audio(step.start, "output"),
    ];
  });
  return { id, appName: tags.agent, userId: "u", state: { key: SECRET }, events: [...events, audio(0, "input")] };
}

function createVcon({ id, t0, tags, speech }: CallFixture) {
  const texts = speech.map(({ caller, text, start, end }) => ({
    type: "text",
    start: formatIso(t0 + start),
    duration: (end - start) / 1000,
    parties: caller ? [1, 0] : [0, 1],
    encoding: "none",
    body: text,
  }));
  const recording = { type: "recording", start: formatIso(t0), parties: [1, 0], url: `https://example.com/${SECRET}` };
  return {
    vcon: "0.4.0",
    uuid: id,
    parties: [
      { type: "bot", name: tags.agent },
      { type: "person", tel: SECRET },
    ],
    dialog: [...texts.reverse(), {}, recording],
  };
}

function createDeepgramResponse({ speech }: CallFixture) {
  const channel = (caller) => ({
    alternatives: [{ words: speech.filter((step) => step.caller === caller).flatMap(createTimedWords) }],
  });
  return { results: { channels: [channel(true), channel(false)] } };
}

const getSpeakerLabel = ({ caller }) => (caller ? "Caller" : "Agent");
const formatLines = (fixture: CallFixture, line, separator = "\n") => fixture.speech.map(line).join(separator);

interface LogWriter {
  format: string;
  write(fixture: CallFixture): string;
  /** The fields that this format can represent. `cut` means that it marks an interrupted reply. */
  supportedFields: ("id" | "time" | "agent" | "release" | "tools" | "cut")[];
}

const COMMON_FIELDS: LogWriter["supportedFields"] = ["id", "time", "agent", "release", "tools"];

export const LOG_WRITERS: Record<string, LogWriter> = {
  vapi: { format: "Vapi", write: (fixture) => toJson(createVapiReport(fixture)), supportedFields: COMMON_FIELDS },
  retell: { format: "Retell", write: (fixture) => toJson(createRetellEvent(fixture)), supportedFields: COMMON_FIELDS },
  elevenlabs: {
    format: "ElevenLabs",
    write: (fixture) => toJson(createElevenLabsEvent(fixture)),
    supportedFields: [...COMMON_FIELDS, "cut"],
  },
  "livekit-python": {
    format: "LiveKit Agents",
    write: (fixture) => toJson(createLiveKitReport(fixture, 1000)),
    supportedFields: ["id", "time", "agent", "tools", "cut"],
  },
  "livekit-js": {
    format: "LiveKit Agents",
    write: (fixture) => toJson(createLiveKitReport(fixture, 1)),
    supportedFields: ["id", "time", "agent", "tools", "cut"],
  },
  pipecat: {
    format: "Pipecat",
    write: (fixture) => toJson(createPipecatSession(fixture)),
    supportedFields: COMMON_FIELDS,
  },
  realtime: {
    format: "OpenAI Realtime",
    write: (fixture) =>
      createRealtimeEvents(fixture)
        .map(([ms, event]) => toJson({ received_at: fixture.t0 + ms, ...event }))
        .join("\n"),
    supportedFields: [...COMMON_FIELDS, "cut"],
  },
  adk: {
    format: "Google ADK session",
    write: (fixture) => toJson(createAdkSession(fixture)),
    supportedFields: ["id", "time", "agent", "tools", "cut"],
  },
  vcon: { format: "vCon", write: (fixture) => toJson(createVcon(fixture)), supportedFields: ["id", "time", "agent"] },
  deepgram: {
    format: "Deepgram transcript",
    write: (fixture) => toJson(createDeepgramResponse(fixture)),
    supportedFields: [],
  },
  txt: {
    format: "Transcript with speaker labels",
    write: (fixture) => formatLines(fixture, ({ caller, text }) => `${caller ? "USER" : "MODEL"}: ${text}`),
    supportedFields: [],
  },
  "stamped-txt": {
    format: "Transcript with speaker labels",
    write: (fixture) =>
      formatLines(
        fixture,
        (step) => `[${formatClockTime(step.start).slice(3, 8)}] ${getSpeakerLabel(step)}: ${step.text}`,
      ),
    supportedFields: [],
  },
  csv: {
    format: "CSV transcript",
    write: (fixture) =>
      `speaker,start,end,text\n${formatLines(fixture, (step) => `${getSpeakerLabel(step)},${step.start / 1000},${step.end / 1000},"${step.text}"`)}\n`,
    supportedFields: [],
  },
  vtt: {
    format: "WebVTT",
    write: (fixture) =>
      `WEBVTT\n\n${formatLines(fixture, (step) => `${formatClockTime(step.start)} --> ${formatClockTime(step.end)}\n<v ${getSpeakerLabel(step)}>${step.text}</v>`, "\n\n")}\n`,
    supportedFields: [],
  },
  srt: {
    format: "SRT",
    write: (fixture) =>
      formatLines(
        fixture,
        (step, index) =>
          `${index + 1}\n${`${formatClockTime(step.start)} --> ${formatClockTime(step.end)}`.replaceAll(".", ",")}\n${getSpeakerLabel(step)}: ${step.text}\n`,
      ),
    supportedFields: [],
  },
};
