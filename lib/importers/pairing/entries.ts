import { ADK_CHUNK_PATH, splitPath } from "../file-kinds";
import type { FileSummary } from "../types";
import { type ParsedName, parseName } from "./file-names";
import type { CallFiles } from "./pair-files";

/** A path in the normalized forms that the pairing rules compare. */
export interface PathKeys {
  directory: string;
  /** In lower case. */
  stem: string;
  /** `directory` without its kind words, so that `a/recordings` equals `a/transcripts`. */
  directoryKey: string;
  /** The file's own name or, where that is generic as in `X/recording.mp3`, its directory's. */
  name: ParsedName;
  /** The `directoryKey` of the directory in which `name` is unique. */
  scope: string;
  ownName: ParsedName;
}

export interface RecordingEntry<T> extends PathKeys {
  call: CallFiles<T>;
  /** Equal for encodings of one recording, such as `x.wav` and `x.mp3`, which share their text files. */
  identity: string;
  durationMs?: number;
  /** Ids and file names from the text files that are paired with it so far. */
  linkedKeys: string[];
}

export interface TextEntry<T> extends PathKeys {
  file: T;
  path: string;
  extension: string;
  summary: FileSummary;
  isReference: boolean;
  /** The words of its name and of its parent directory's. */
  pathWords: string[];
}

const SPEAKER_AFFIXES = [
  ["callerAudio", /(?:^|[._ -])(?:caller|user|customer|client|human)$/i],
  ["agentAudio", /(?:^|[._ -])(?:agent|assistant|bot|model)$/i],
] as const;
const REFERENCE_WORD = "(?:references?|ref|ground[._ -]?truths?|truth|gt)";
const REFERENCE_AFFIX = new RegExp(`(?:^|[._ -])${REFERENCE_WORD}$|^(?:reference|ground[._ -]?truth)[._ -]`, "i");
const REFERENCE_DIRECTORY = /^(?:references?|ground[._ -]?truths?)$/i;
const MIXDOWN_WORD = /(?:^|[._ -])(?:stereo|mono|dual|mixed|merged|combined)$/;
/** The agent's chunks joined end to end, which Google's ADK evaluation sample writes for its judge. */
const ADK_AGENT_MIXDOWN = "eval/tts_combined_output";

const normalizeStem = (stem: string) => stem.normalize().toLowerCase();

/** Builds the entries of one set of files, parsing each directory name once. */
export class EntryFactory<T extends { path: string }> {
  private readonly directoryNames = new Map<string, ParsedName>();

  constructor(private readonly getSummary: (file: T) => FileSummary | undefined) {}

  /** `mixdowns` maps each file that was derived from an ADK session's chunks to that session. */
  createRecordings(audioFiles: T[], chunks: T[]) {
    const sessions = this.createSessions(chunks);
    const sessionsByMixdown = new Map(
      sessions.flatMap(({ directory, stem, call }) =>
        [stem, ADK_AGENT_MIXDOWN].map((name) => [directory ? `${directory}/${name}` : name, call] as const),
      ),
    );
    const mixdowns = new Map<T, CallFiles<T>>();
    for (const file of audioFiles) {
      const { directories, stem } = splitPath(file.path);
      const session = sessionsByMixdown.get([...directories, normalizeStem(stem)].join("/"));
      if (session) mixdowns.set(file, session);
    }
    const recordings = this.createFileRecordings(audioFiles.filter((file) => !mixdowns.has(file)));
    return { recordings: [...recordings, ...sessions], mixdowns };
  }

  /** `recordingStems` keeps `x_ref.txt` the log of `x_ref.wav`. */
  createText(file: T, recordingStems: Set<string>): TextEntry<T> {
    const { directories, stem, extension } = splitPath(file.path);
    const parent = directories.at(-1) ?? "";
    const isInReferenceDirectory = REFERENCE_DIRECTORY.test(parent);
    if (isInReferenceDirectory) directories.pop();
    const hasReferenceAffix = REFERENCE_AFFIX.test(stem) && !recordingStems.has(normalizeStem(stem));
    const isReference = extension === "txt" && (isInReferenceDirectory || hasReferenceAffix);
    // LiveKit's name for the log of the recording beside it.
    const ownStem = stem.replace(/session[_-]report$/i, "session");
    const keys = this.getPathKeys(
      directories,
      isReference && hasReferenceAffix ? stem.replace(REFERENCE_AFFIX, "") : ownStem,
    );
    const pathWords = [...keys.ownName.allWords, ...this.parseDirectory(parent).allWords];
    const summary = this.getSummary(file) ?? {};
    return { ...keys, file, path: file.path, extension, summary, isReference, pathWords };
  }

  private createFileRecordings(files: T[]): RecordingEntry<T>[] {
    const speakerFiles = new Map<string, { path: string; name: string; callerAudio?: T; agentAudio?: T }>();
    for (const file of files) {
      const { directories, stem } = splitPath(file.path);
      for (const [role, affix] of SPEAKER_AFFIXES.filter(([, pattern]) => pattern.test(stem))) {
        const name = stem.replace(affix, "");
        const key = `${this.getPathKeys(directories, "").directoryKey}/${normalizeStem(name)}`;
        speakerFiles.set(key, { path: file.path, name, [role]: file, ...speakerFiles.get(key) });
      }
    }
    const entries: RecordingEntry<T>[] = [];
    const joinedFiles = new Set<T>();
    // A name that ends in "agent" but has no counterpart is a whole recording.
    for (const { path, name, callerAudio, agentAudio } of speakerFiles.values()) {
      if (!callerAudio || !agentAudio) continue;
      entries.push(this.createRecording(splitPath(path).directories, name, { callerAudio, agentAudio }));
      joinedFiles.add(callerAudio).add(agentAudio);
    }
    for (const audio of files.filter((file) => !joinedFiles.has(file))) {
      const { directories, stem } = splitPath(audio.path);
      entries.push(this.createRecording(directories, stem, { audio }));
    }
    return entries;
  }

  /** A session's directory is the one that holds the artifact root, where its text files are kept. */
  private createSessions(chunks: T[]): RecordingEntry<T>[] {
    const chunksBySession = Map.groupBy(chunks, ({ path }) =>
      (ADK_CHUNK_PATH.exec(path.replaceAll("\\", "/"))?.[1] ?? "").replace(/(^|\/)artifacts$/, ""),
    );
    return [...chunksBySession].map(([sessionPath, sessionChunks]) => {
      const root = /^(.*?)(?:^|\/)artifacts\/(?:apps|users)\//.exec(sessionPath)?.[1] ?? sessionPath;
      const id = sessionPath.split("/").at(-1) || "session";
      const entry = this.createRecording(root ? root.split("/") : [], id, { chunks: sessionChunks });
      return { ...entry, identity: sessionPath };
    });
  }

  private createRecording(directories: string[], stem: string, files: Omit<CallFiles<T>, "name">): RecordingEntry<T> {
    const keys = this.getPathKeys(directories, stem);
    const callDirectories = directories.filter((name) => this.parseDirectory(name).key !== "");
    const audio = files.audio ?? files.callerAudio;
    return {
      ...keys,
      call: { name: stem || directories.at(-1) || "call", ...files },
      identity: [...callDirectories, keys.ownName.key && keys.stem.replace(MIXDOWN_WORD, "")].join("/"),
      durationMs: audio && this.getSummary(audio)?.durationMs,
      linkedKeys: [],
    };
  }

  private getPathKeys(directories: string[], stem: string): PathKeys {
    const directoryNames = directories.map((name) => this.parseDirectory(name)).filter(({ key }) => key !== "");
    const directoryKey = directoryNames.map(({ key }) => key).join("/");
    const ownName = parseName(stem);
    const name = (ownName.key === "" && directoryNames.pop()) || ownName;
    const scope = directoryNames.map(({ key }) => key).join("/");
    return { directory: directories.join("/"), stem: normalizeStem(stem), directoryKey, name, scope, ownName };
  }

  private parseDirectory(name: string): ParsedName {
    const parsed = this.directoryNames.get(name) ?? parseName(name);
    this.directoryNames.set(name, parsed);
    return parsed;
  }
}
