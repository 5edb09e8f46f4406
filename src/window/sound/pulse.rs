//! Sound on Linux goes to the PulseAudio socket, which PipeWire serves too. That needs no library to build.

use bevy::tasks::block_on;
use kira::backend::{Backend, Renderer};
use pulseaudio::protocol::stream::BufferAttr;
use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client, ClientError, PlaybackStream};

use crate::sounds::RATE;

const CHANNELS: usize = 2;
const FRAME_BYTES: usize = CHANNELS * size_of::<f32>();
/// The server's own choice is two seconds.
const LATENCY_BYTES: u32 = RATE / 16 * FRAME_BYTES as u32;

/// Called when the stream ends, for whatever reason.
#[derive(Default)]
pub(super) struct OnLoss(pub Option<Box<dyn FnOnce() + Send + Sync>>);

pub(super) struct Pulse {
    client: Client,
    on_loss: OnLoss,
    stream: Option<PlaybackStream>,
}

/// The client gives no word that its server has gone, but it does drop the stream's source, which holds this.
struct Tripwire(OnLoss);

impl Drop for Tripwire {
    fn drop(&mut self) {
        if let Some(on_loss) = self.0.0.take() {
            on_loss();
        }
    }
}

impl Backend for Pulse {
    type Settings = OnLoss;
    type Error = ClientError;

    fn setup(on_loss: OnLoss, _buffer_size: usize) -> Result<(Self, u32), ClientError> {
        Ok((Self { client: Client::from_env(c"Downhill")?, on_loss, stream: None }, RATE))
    }

    fn start(&mut self, mut renderer: Renderer) -> Result<(), ClientError> {
        let (mut samples, tripwire) = (Vec::new(), Tripwire(std::mem::take(&mut self.on_loss)));
        let fill = move |bytes: &mut [u8]| {
            let _held = &tripwire;
            samples.resize(bytes.len() / FRAME_BYTES * CHANNELS, 0.0);
            renderer.on_start_processing();
            renderer.process(&mut samples, CHANNELS as u16);
            for (bytes, it) in bytes.as_chunks_mut().0.iter_mut().zip(&samples) {
                *bytes = it.to_le_bytes();
            }
            size_of_val(&samples[..])
        };
        let mut params = PlaybackStreamParams {
            sample_spec: SampleSpec {
                format: SampleFormat::Float32Le,
                channels: CHANNELS as u8,
                sample_rate: RATE,
            },
            channel_map: ChannelMap::stereo(),
            buffer_attr: BufferAttr { target_length: LATENCY_BYTES, ..BufferAttr::default() },
            ..PlaybackStreamParams::default()
        };
        params.flags.adjust_latency = true;
        self.stream = Some(block_on(self.client.create_playback_stream(params, fill.as_playback_source()))?);
        Ok(())
    }
}
