"""Transcribes both channels of each file with faster-whisper: base, int8, its VAD on, and otherwise its defaults."""

import json
import sys
import time

from faster_whisper import WhisperModel, decode_audio
from whisper_weights import converted_model

model = WhisperModel(converted_model(), device="cpu", compute_type="int8", cpu_threads=1)


def transcribe(samples):
    segments, _ = model.transcribe(samples, language="en", vad_filter=True)
    return " ".join(segment.text.strip() for segment in segments)


calls = [decode_audio(path, split_stereo=True) for path in sys.argv[1:]]
transcribe(calls[0][1][: 8 * 16000])
started = time.process_time()
texts = [[transcribe(channel) for channel in call] for call in calls]
print(json.dumps({"cpu_s": time.process_time() - started, "texts": texts}))
