//! Tiled's XML files: `.tmx` maps, `.tsx` tilesets and `.tx` templates.

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};

use super::model::{Chunk, Corner, Layer, Map, Object, Properties, Template, Text, Tile, Tileset};
use crate::base::text::quoted;
use crate::game::level::Problem;
use crate::game::level::limits::{MOST_THINGS, too_many_things};

/// The old encoding has an element and a line break for each tile.
const MOST_NODES: u32 = 3_000_000;
/// The parser recurses, and compares each of an element's attributes with the others.
const DEEPEST: usize = 64;
const MOST_ATTRIBUTES: usize = 64;

pub fn parse<T>(text: &str, read: fn(Node) -> Result<T, Problem>) -> Result<T, Problem> {
    check_outline(text)?;
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MOST_NODES, ..Default::default() };
    match Document::parse_with_options(text.trim_start(), options) {
        Ok(document) if document.descendants().filter(is_a_thing).count() > MOST_THINGS => {
            Err(too_many_things())
        }
        Ok(document) => read(document.root_element()),
        Err(roxmltree::Error::NodesLimitReached) => Err(too_many_elements()),
        Err(error) => {
            let cause: String = error.to_string().chars().take(120).collect();
            Err(format!("not XML as Tiled writes it: {cause}").into())
        }
    }
}

/// Any element but one cell of a layer in the old encoding.
fn is_a_thing(node: &Node) -> bool {
    let holds_cells = |parent: Node| matches!(parent.tag_name().name(), "data" | "chunk");
    node.is_element() && !(node.has_tag_name("tile") && node.parent().is_some_and(holds_cells))
}

fn too_many_elements() -> Problem {
    "it is over the limit of 1,500,000 XML elements; save its layers as CSV or Base64".into()
}

/// Refuses what would cost the parser too much. It may overcount, but only in files that Tiled
/// does not write.
fn check_outline(text: &str) -> Result<(), Problem> {
    let (mut depth, mut attributes, mut rest) = (0_usize, 0, text);
    for elements in 0.. {
        let Some((_, tag)) = rest.split_once('<') else { break };
        let unparsed = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")];
        if let Some((_, end)) = unparsed.iter().find(|(start, _)| tag.starts_with(start)) {
            rest = tag.split_once(end).map_or("", |(_, after)| after);
            continue;
        }
        let (mut quote, mut own) = (None, 0);
        let end = tag.bytes().position(|byte| {
            match quote {
                None if byte == b'"' || byte == b'\'' => (quote, own) = (Some(byte), own + 1),
                Some(open) if byte == open => quote = None,
                _ => {}
            }
            quote.is_none() && matches!(byte, b'>' | b'<')
        });
        let inside;
        (inside, rest) = tag.split_at(end.unwrap_or(tag.len()));
        match inside.as_bytes() {
            [b'/', ..] => depth = depth.saturating_sub(1),
            [b'!', ..] | [.., b'/'] => {}
            _ => depth += 1,
        }
        attributes += own;
        if depth > DEEPEST || own > MOST_ATTRIBUTES || inside.starts_with("!ENTITY") {
            return Err("not XML as Tiled writes it: it has entities, over 64 levels of nesting, \
                or over 64 attributes on one element"
                .into());
        }
        if elements > MOST_NODES / 2 || attributes > MOST_NODES as usize {
            return Err(too_many_elements());
        }
    }
    Ok(())
}

fn string(node: Node, name: &str) -> String {
    node.attribute(name).unwrap_or_default().to_owned()
}

fn number<T: FromStr>(node: Node, name: &str) -> Result<Option<T>, Problem> {
    let parse = |text: &str| text.trim().parse().map_err(|_| bad_number(node, name, text));
    node.attribute(name).map(parse).transpose()
}

fn or_zero<T: FromStr + Default>(node: Node, name: &str) -> Result<T, Problem> {
    number(node, name).map(Option::unwrap_or_default)
}

fn bad_number(node: Node, name: &str, text: &str) -> Problem {
    let line = node.document().text_pos_at(node.range().start).row;
    format!("line {line}: {} is not a number that `{name}` can be", quoted(text)).into()
}

fn child<'a, 'x>(node: Node<'a, 'x>, tag: &str) -> Option<Node<'a, 'x>> {
    node.children().find(|child| child.has_tag_name(tag))
}

fn all<T>(
    node: Node,
    tags: &[&str],
    read: fn(Node) -> Result<T, Problem>,
) -> Result<Vec<T>, Problem> {
    node.children().filter(|child| tags.contains(&child.tag_name().name())).map(read).collect()
}

const LAYERS: [&str; 3] = ["layer", "objectgroup", "group"];

pub fn map(node: Node) -> Result<Map, Problem> {
    Ok(Map {
        kind: node.tag_name().name().to_owned(),
        orientation: string(node, "orientation"),
        width: or_zero(node, "width")?,
        height: or_zero(node, "height")?,
        tilewidth: or_zero(node, "tilewidth")?,
        tileheight: or_zero(node, "tileheight")?,
        infinite: matches!(node.attribute("infinite"), Some("1" | "true")),
        tilesets: all(node, &["tileset"], tileset)?,
        layers: Some(all(node, &LAYERS, layer)?).filter(|_| node.has_tag_name("map")),
    })
}

fn layer(node: Node) -> Result<Layer, Problem> {
    let data = child(node, "data");
    let chunks = data.map(|data| all(data, &["chunk"], chunk)).transpose()?.unwrap_or_default();
    Ok(Layer {
        kind: node.tag_name().name().to_owned(),
        name: string(node, "name"),
        class: string(node, "class"),
        properties: properties(node),
        offsetx: or_zero(node, "offsetx")?,
        offsety: or_zero(node, "offsety")?,
        parallaxx: number(node, "parallaxx")?,
        visible: node.attribute("visible").map(|flag| !matches!(flag, "0" | "false")),
        width: number(node, "width")?,
        height: number(node, "height")?,
        encoding: data.map(|data| string(data, "encoding")).unwrap_or_default(),
        compression: data.map(|data| string(data, "compression")),
        data: data.filter(|_| chunks.is_empty()).map(tile_data),
        chunks,
        objects: all(node, &["object"], object)?,
        layers: all(node, &LAYERS, layer)?,
    })
}

fn chunk(node: Node) -> Result<Chunk, Problem> {
    Ok(Chunk {
        x: or_zero(node, "x")?,
        y: or_zero(node, "y")?,
        width: or_zero(node, "width")?,
        height: or_zero(node, "height")?,
        data: tile_data(node),
    })
}

/// The old encoding, an element for each tile, comes out as CSV.
fn tile_data(node: Node) -> Text {
    let pieces = node.children().flat_map(|child| match child.has_tag_name("tile") {
        true => [child.attribute("gid").unwrap_or("0"), ","],
        false => [child.text().filter(|_| child.is_text()).unwrap_or_default(), ""],
    });
    Text(pieces.collect())
}

fn object(node: Node) -> Result<Object, Problem> {
    let corners = |tag| child(node, tag).map(corners).transpose();
    Ok(Object {
        name: string(node, "name"),
        kind: string(node, "type"),
        class: string(node, "class"),
        properties: properties(node),
        template: node.attribute("template").map(str::to_owned),
        gid: number(node, "gid")?,
        x: or_zero(node, "x")?,
        y: or_zero(node, "y")?,
        width: number(node, "width")?,
        height: number(node, "height")?,
        rotation: number(node, "rotation")?,
        ellipse: child(node, "ellipse").is_some(),
        polygon: corners("polygon")?,
        polyline: corners("polyline")?,
    })
}

fn corners(node: Node) -> Result<Vec<Corner>, Problem> {
    let corner = |pair: &str| {
        let read = |(x, y): (&str, &str)| Some(Corner { x: x.parse().ok()?, y: y.parse().ok()? });
        pair.split_once(',').and_then(read).ok_or_else(|| bad_number(node, "points", pair))
    };
    let pairs = node.attribute("points").unwrap_or_default().split_whitespace();
    pairs.take(MOST_THINGS + 1).map(corner).collect()
}

fn properties(node: Node) -> Properties {
    let listed = child(node, "properties").into_iter().flat_map(|list| list.descendants());
    let read = |property: Node| {
        let value = property.attribute("value").or(property.text()).unwrap_or_default();
        (string(property, "name"), value.trim().to_owned())
    };
    Properties(listed.filter(|node| node.has_tag_name("property")).map(read).collect())
}

pub fn tileset(node: Node) -> Result<Tileset, Problem> {
    let offset = |name| child(node, "tileoffset").map_or(Ok(0.0), |element| or_zero(element, name));
    Ok(Tileset {
        tileoffset: Corner { x: offset("x")?, y: offset("y")? },
        tilerendersize: string(node, "tilerendersize"),
        firstgid: or_zero(node, "firstgid")?,
        source: node.attribute("source").map(str::to_owned),
        tilewidth: or_zero(node, "tilewidth")?,
        tileheight: or_zero(node, "tileheight")?,
        objectalignment: string(node, "objectalignment"),
        tiles: all(node, &["tile"], tile)?,
        ..Tileset::default()
    })
}

fn tile(node: Node) -> Result<Tile, Problem> {
    let of_image = |name| child(node, "image").map_or(Ok(None), |image| number(image, name));
    Ok(Tile {
        id: or_zero(node, "id")?,
        kind: string(node, "type"),
        class: string(node, "class"),
        properties: properties(node),
        imagewidth: of_image("width")?,
        imageheight: of_image("height")?,
        width: number(node, "width")?,
        height: number(node, "height")?,
        objectgroup: child(node, "objectgroup").map(layer).transpose()?.map(Box::new),
    })
}

pub fn template(node: Node) -> Result<Template, Problem> {
    Ok(Template {
        tileset: child(node, "tileset").map(tileset).transpose()?,
        object: child(node, "object").map(object).transpose()?.unwrap_or_default(),
    })
}
