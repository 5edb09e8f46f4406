//! The names in the files of terrain and layers.

use super::{Resolver, WIDEST_AROUND};
use crate::dungeon::TerrainId;
use crate::rules::names::{Label, Named, find};
use crate::rules::{Emissions, LayerDef, LayerId, LayerSet, Reaction, TerrainDef};

impl Resolver<'_> {
    pub fn terrain(&mut self, terrain: &mut Named<TerrainId>) {
        let lookup = |name: &str| {
            find("terrain", name, self.known.terrains.iter()).map(|place| TerrainId(place as u8))
        };
        self.faults.resolve(self.source, terrain, lookup);
    }

    pub(super) fn layer(&mut self, layer: &mut Named<LayerId>) {
        let names = self.known.layers.iter().map(|it| &it.name);
        self.faults.resolve(self.source, layer, |name| find("layer", name, names).map(LayerId));
    }

    pub fn layer_set(&mut self, layers: &mut Named<LayerSet>) {
        self.faults.resolve(self.source, layers, |label| LayerSet::labelled(label, &self.known.layers));
    }

    pub fn emissions(&mut self, emissions: &mut Emissions) {
        emissions.0.retain_mut(|(layer, _)| self.unless_lacking(|it| it.layer(layer)));
    }

    fn reactions(&mut self, reactions: &mut Vec<Reaction>) {
        const MOST: usize = 32;
        if reactions.len() > MOST {
            self.fault("reactions", &format!("there may be {MOST} reactions at most"));
        }
        reactions.retain_mut(|reaction| self.unless_lacking(|it| it.layer_set(&mut reaction.to)));
        for reaction in reactions.iter_mut() {
            self.outcomes(&mut reaction.then);
        }
    }

    pub fn terrain_file(&mut self, terrain: &mut TerrainDef) {
        if let Some(glyph) = terrain.glyph {
            self.faults.refuse_reserved(self.source, "glyph", glyph);
        }
        if let Some(trick) = terrain.trick {
            self.trick(trick);
        }
        self.emissions(&mut terrain.emits);
        self.outcomes(&mut terrain.on_enter);
        self.outcomes(&mut terrain.each_turn);
        self.reactions(&mut terrain.reactions);
        for (signal, outcomes) in &mut terrain.answers.0 {
            self.faults.note_label(Label::Signal, self.source, signal, false);
            self.outcomes(outcomes);
        }
    }

    pub fn layer_file(&mut self, layer: &mut LayerDef) {
        if layer.thick.0 > layer.most.0 {
            self.fault("thick", "`thick` is above `most`, so the layer would never count");
        }
        let farthest = layer.shines.map_or(0, |loss| layer.most.0 / loss.0);
        if farthest > WIDEST_AROUND {
            self.fault(
                "shines",
                &format!("`most` would shine {farthest} cells, and the limit is {WIDEST_AROUND}"),
            );
        }
        if layer.shines.is_some() && (layer.hides || !layer.emits.0.is_empty()) {
            self.fault("shines", "a layer that shines neither `hides` nor `emits`");
        }
        layer.left_by.retain_mut(|(who, _)| self.unless_lacking(|it| it.creatures(who)));
        self.emissions(&mut layer.emits);
        self.outcomes(&mut layer.each_turn);
        self.reactions(&mut layer.reactions);
    }
}
