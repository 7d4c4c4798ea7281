import { DNSMOS } from "../quality/model";
import { WORDS_MODEL } from "../words/model";
import type { DownloadableModel } from "./store";

/** Every model that is downloaded. The speech detector comes inside an npm package. */
export const DOWNLOADED_MODELS: DownloadableModel[] = [DNSMOS, WORDS_MODEL];
