import { evaluateSamples } from "./sample-data";

await evaluateSamples();
