import type { NextConfig } from "next";

const config: NextConfig = {
  experimental: { serverSourceMaps: false, turbopackSourceMaps: false },
  serverExternalPackages: ["node-av", "@google/genai", "bullmq", "ioredis"],
  // `npm run typecheck` does this; a build should not pay for it again.
  typescript: { ignoreBuildErrors: true },
  // Compressing in the one web process costs more than it saves on a LAN; a proxy can do it.
  compress: false,
  poweredByHeader: false,
  agentRules: false,
  devIndicators: false,
};

export default config;
