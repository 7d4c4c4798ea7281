import { InvalidArgumentError, Option } from "commander";
import { SPEAKER_ROLES, type TranscriptMapping, TURN_FIELDS } from "@/lib/importers/types";

export interface MappingOptions {
  role?: TranscriptMapping["speakers"];
  field?: TranscriptMapping["fields"];
}

function addRole(value: string, speakers: MappingOptions["role"]): MappingOptions["role"] {
  const [, label, name] = /^(.*\S)\s*=\s*(\w+)$/.exec(value.trim().toLowerCase()) ?? [];
  const role = SPEAKER_ROLES.find((candidate) => candidate === name);
  if (!label || !role) throw new InvalidArgumentError(`Expected LABEL=${SPEAKER_ROLES.join("|")}.`);
  return { ...speakers, [label]: role };
}

function addField(value: string, fields: MappingOptions["field"]): MappingOptions["field"] {
  const [, name, key] = /^(\w+)\s*=\s*(.+)$/.exec(value.trim()) ?? [];
  const field = TURN_FIELDS.find((candidate) => candidate === name?.toLowerCase());
  if (!field || !key) throw new InvalidArgumentError(`Expected ${TURN_FIELDS.join("|")}=KEY.`);
  return { ...fields, [field]: key };
}

export function createRoleOption(): Option {
  const description = `who a transcript's speaker label is: ${SPEAKER_ROLES.join(", ")}; may be repeated`;
  return new Option("--role <label=role>", description).argParser(addRole);
}

export function createFieldOption(): Option {
  const description = `the key or column for a turn's ${TURN_FIELDS.join(", ")}; may be repeated`;
  return new Option("--field <part=key>", description).argParser(addField);
}

export function getMapping({ role, field }: MappingOptions): TranscriptMapping {
  return { speakers: role, fields: field };
}
