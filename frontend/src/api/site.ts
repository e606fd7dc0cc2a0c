import * as v from "valibot";
import { request } from "./scores";

const SITE = v.object({
  version: v.string(),
  contact: v.nullable(v.string()),
  names: v.optional(v.string()),
});

export const aboutSite = (): Promise<v.InferOutput<typeof SITE>> => request(SITE, "site");
