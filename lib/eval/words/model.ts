import { buildHubUrl, type DownloadableModel, type ModelFile } from "../models/store";

const REPOSITORY = "onnx-community/moonshine-base-ONNX";
const REVISION = "b1e9b6aae3c3c7298f10c3798393fdf38e8fbbad";

export const MOONSHINE_FILES = {
  tokenizer: {
    name: "tokenizer.json",
    url: buildHubUrl(REPOSITORY, REVISION, "tokenizer.json"),
    sha256: "7b913404bdd039af4756783218af4440bc07fb7d6d8258d677e34f95b3ec416f",
    bytes: 3_761_754,
  },
  encoder: {
    name: "encoder_model.onnx",
    url: buildHubUrl(REPOSITORY, REVISION, "onnx/encoder_model.onnx"),
    sha256: "153e128e7abd64a74ee47f2c3f585c3171c4d46cbb368b032827934c4e01e779",
    bytes: 80_818_781,
  },
  decoder: {
    name: "decoder_model_merged_quantized.onnx",
    url: buildHubUrl(REPOSITORY, REVISION, "onnx/decoder_model_merged_quantized.onnx"),
    sha256: "cc9f3cd6698a369c6008b41aa60aa3fb3322e7f03c9bdf19d8e6b7200afca4f3",
    bytes: 42_498_870,
  },
} satisfies Record<string, ModelFile>;

export const WORDS_MODEL: DownloadableModel = {
  id: "moonshine-base",
  label: "Moonshine base",
  files: Object.values(MOONSHINE_FILES),
};
