import { expect, test } from "vitest";
import { getAddressViolation, getUrlViolation } from "@/lib/features/ingestion/webhooks/address-rule";

const allowed = { platform: ["*.platform.example"], admin: ["files.corp.example:9000", "*.cdn.example"] };

test.each([
  "https://a.platform.example/x",
  "https://A.B.Platform.example:443/x",
  "https://eu.cdn.example/",
  "http://files.corp.example:9000/x",
])("allows the URL %s", (url) => expect(getUrlViolation(new URL(url), allowed)).toBeUndefined());

test.each([
  ["https://other.example/", "allowed hosts"],
  ["https://notplatform.example/", "allowed hosts"],
  ["https://a.platform.example.other.example/", "allowed hosts"],
  ["https://other.example/#.platform.example", "allowed hosts"],
  ["https://a.platform.example:8443/", "allowed hosts"],
  ["https://files.corp.example/", "allowed hosts"],
  ["https://a.platform.example@other.example/", "password"],
  ["http://a.platform.example/", "HTTPS"],
  ["http://eu.cdn.example/", "HTTPS"],
  ["ftp://a.platform.example/", "not a web address"],
])("rejects the URL %s", (url, cause) => {
  expect(getUrlViolation(new URL(url), allowed)).toContain(cause);
});

const PUBLIC_ADDRESSES = ["93.184.216.34", "2606:2800:220:1::1"];

test("allows public addresses", () => {
  expect(getAddressViolation(new URL("https://a.platform.example"), PUBLIC_ADDRESSES, allowed)).toBeUndefined();
});

test.each([
  "127.0.0.1",
  "0.0.0.0",
  "10.1.2.3",
  "172.31.0.1",
  "192.168.0.9",
  "169.254.1.1",
  "100.64.0.1",
  "224.0.0.1",
  "::1",
  "::",
  "fd00::1",
  "fe80::1",
  "::ffff:10.0.0.1",
  "64:ff9b::a00:1",
  "2002:a00:1::",
])("rejects %s, even among public addresses, unless an admin allowed the exact host", (address) => {
  const getViolation = (url: string) => getAddressViolation(new URL(url), [...PUBLIC_ADDRESSES, address], allowed);
  expect(getViolation("https://a.platform.example")).toContain("private address");
  expect(getViolation("https://eu.cdn.example")).toContain("private address");
  expect(getViolation("http://files.corp.example:9000")).toBeUndefined();
});
