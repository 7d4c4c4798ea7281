import type { DownloadableModel } from "../models/store";

const REVISION = "591184a9fcb2cbdec02520fed81a32bbbf9d73ff";

export const DNSMOS_FILE = "sig_bak_ovr.onnx";

/** By Microsoft, under CC BY 4.0. */
export const DNSMOS: DownloadableModel = {
  id: "dnsmos",
  label: "DNSMOS P.835",
  files: [
    {
      name: DNSMOS_FILE,
      url: `https://raw.githubusercontent.com/microsoft/DNS-Challenge/${REVISION}/DNSMOS/DNSMOS/${DNSMOS_FILE}`,
      sha256: "269fbebdb513aa23cddfbb593542ecc540284a91849ac50516870e1ac78f6edd",
      bytes: 1_157_965,
    },
  ],
};
