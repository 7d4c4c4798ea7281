"""Times one peer of the signal or quality layer on each file, in seconds of CPU on one thread."""

import json
import sys
import time


def recipe():
    """The usual script: Silero's default model on each channel, then gaps, overlaps, level and clipping."""
    import numpy
    import soundfile
    import torch
    from silero_vad import get_speech_timestamps, load_silero_vad

    torch.set_num_threads(1)
    model = load_silero_vad()

    def turns_on(channel, rate):
        turns = []
        for found in get_speech_timestamps(torch.from_numpy(channel), model, sampling_rate=rate, return_seconds=True):
            if turns and found["start"] - turns[-1][1] < 0.5:
                turns[-1][1] = found["end"]
            else:
                turns.append([found["start"], found["end"]])
        return numpy.array(turns)

    def run(path):
        audio, rate = soundfile.read(path, dtype="float32")
        caller, agent = (turns_on(audio[:, index], rate) for index in (0, 1))
        replies = numpy.searchsorted(agent[:, 0], caller[:, 1]).clip(max=len(agent) - 1)
        return {
            "gap": numpy.median(agent[replies, 0] - caller[:, 1]),
            "talk_overs": ((caller[:, :1] < agent[:, 0]) & (agent[:, 0] < caller[:, 1:] - 0.3)).sum(),
            "barge_ins": ((agent[:, :1] < caller[:, 0]) & (caller[:, 0] < agent[:, 1:])).sum(),
            "level": audio[:, 1].std(),
            "clipped": (abs(audio[:, 1]) >= 0.999).mean(),
        }

    return run


def hotato():
    from hotato.scan import scan_recording

    return lambda path: {"candidates": len(scan_recording(path)["candidates"])}


def dnsmos():
    import librosa
    import onnxruntime
    import soundfile
    from speechmos import dnsmos as reference

    class NoP808:
        """speechmos also runs a P.808 model, which Hearsay does not, so it is left out of the timing."""

        def run(self, *_):
            return [[[0]]]

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    open_session = onnxruntime.InferenceSession
    onnxruntime.InferenceSession = lambda path: open_session(path, options) if "sig_bak" in path else NoP808()
    reference.DNSMOS.audio_melspec = lambda *_, **__: [[0]]

    def run(path):
        audio, rate = soundfile.read(path, dtype="float32", always_2d=True)
        scores = [
            reference.run(librosa.resample(channel, orig_sr=rate, target_sr=16000).clip(-1, 1), 16000)
            for channel in audio.T
        ]
        return {name: scores[0][f"{name}_mos"] for name in ("sig", "bak", "ovrl")}

    return run


run = {"recipe": recipe, "hotato": hotato, "dnsmos": dnsmos}[sys.argv[1]]()
timings = []
for path in sys.argv[2:]:
    before = time.process_time()
    result = {name: float(value) for name, value in run(path).items()}
    timings.append({"seconds": time.process_time() - before, "since_start": time.process_time(), "result": result})
print(json.dumps(timings))
