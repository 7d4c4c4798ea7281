import { ensureModel, type Model } from "@/lib/eval/models/store";

/** Downloads `model`. Returns why it is unavailable, so that a test can skip, or null. In CI it throws instead. */
export async function findModelError(model: Model): Promise<string | null> {
  try {
    await ensureModel(model);
    return null;
  } catch (error) {
    if (process.env.CI) throw error;
    return error.message;
  }
}
