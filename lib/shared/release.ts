import manifest from "@/package.json";

// In its own file, so that only the modules that need the version bundle package.json.
export const RELEASE = manifest.version;
