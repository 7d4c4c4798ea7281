import { registerHooks } from "node:module";

const HASH_SUFFIX = /^((?:@[^/]+\/)?[^/.]+)-[0-9a-f]{16}(?=\/|$)/;

/**
 * The Next.js build imports each external package as `NAME-HASH`, through a symlink that `npm pack` drops.
 * Resolving those specifiers to the package itself lets the build run unmodified from any install.
 */
export function registerNextExternals(): void {
  registerHooks({
    resolve: (specifier, context, nextResolve) => nextResolve(specifier.replace(HASH_SUFFIX, "$1"), context),
  });
}
