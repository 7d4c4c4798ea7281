import * as fc from "fast-check";
import { logger } from "@/lib/shared/logger";

fc.configureGlobal({ seed: 20270102 });
// Servers that tests start keep their logs; this quiets only the code run in the test's own process.
logger.level = "error";
