// Packs the microphone's samples into frames: the sample rate in four bytes, then 16-bit samples.

const HEADER_BYTES = 4;
const FRAME_S = 0.08;
const MEMORY = 1 / sampleRate;

/** Two channels as one. The browser's own mix of a pair that is wired in opposite phase would be silence. */
class Downmix {
  sign = 1;
  offsets = { sum: 0, difference: 0 };
  powers = { sum: 0, difference: 0 };

  follow(name, value) {
    this.offsets[name] += (value - this.offsets[name]) * MEMORY * 20;
    this.powers[name] += ((value - this.offsets[name]) ** 2 - this.powers[name]) * MEMORY;
  }

  mix(left, right) {
    this.follow("sum", left + right);
    this.follow("difference", left - right);
    // Between the two limits the sign stays, so that it does not flutter.
    if (this.powers.difference > 3 * this.powers.sum) this.sign = -1;
    else if (this.powers.difference < this.powers.sum) this.sign = 1;
    return (left + this.sign * right) / 2;
  }
}

class Framer extends AudioWorkletProcessor {
  frame = new DataView(new ArrayBuffer(HEADER_BYTES + 2 * Math.round(sampleRate * FRAME_S)));
  filled = HEADER_BYTES;
  downmix = new Downmix();

  process([[left = [], right = left]]) {
    for (let at = 0; at < left.length; at++) {
      const sample = this.downmix.mix(left[at], right[at]);
      this.frame.setInt16(this.filled, Math.max(-1, Math.min(1, sample)) * 32767, true);
      this.filled += 2;
      if (this.filled === this.frame.byteLength) {
        this.frame.setUint32(0, sampleRate, true);
        this.port.postMessage(this.frame.buffer);
        this.filled = HEADER_BYTES;
      }
    }
    return true;
  }
}

registerProcessor("framer", Framer);
