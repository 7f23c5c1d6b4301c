use std::fs::{self, OpenOptions};
use std::io::Write;

use tempfile::TempDir;

use super::*;
use crate::judge::log::tests::{jumps, recorded};
use crate::judge::log::{Ending, Log};

/// Long enough for any machine; a passing test never waits this long.
const GIVE_UP: Duration = Duration::from_secs(30);

struct Rig {
    folder: TempDir,
    followed: Followed,
    news: Receiver<News>,
    _follower: Follower,
}

impl Rig {
    fn new(name: &str, prepare: impl FnOnce(&Path)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        prepare(folder.path());
        let (sender, news) = mpsc::channel();
        let source = Source::File(folder.path().join(name));
        let follower =
            Follower::start(source, Options::default(), move |news| drop(sender.send(news)));
        Self { folder, followed: Followed::default(), news, _follower: follower }
    }

    /// Follows `log`, once it has shown the jumps that it starts with.
    fn with_jumps(heights: &[u32]) -> Self {
        let mut rig =
            Self::new("log", |folder| fs::write(folder.join("log"), jumps(0, heights)).unwrap());
        rig.expect(heights);
        rig
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn append(&self, name: &str, text: impl AsRef<[u8]>) {
        let mut file = OpenOptions::new().append(true).create(true).open(self.path(name)).unwrap();
        file.write_all(text.as_ref()).unwrap();
    }

    #[track_caller]
    fn until(&mut self, is_done: impl Fn(&Followed) -> bool) {
        while !is_done(&self.followed) {
            let Ok(news) = self.news.recv_timeout(GIVE_UP) else {
                panic!("stuck at {:?}", self.followed)
            };
            self.followed.apply(news);
        }
    }

    /// Waits until the writer has paused with exactly these jumps listed.
    #[track_caller]
    fn expect(&mut self, heights: &[u32]) {
        self.until(|followed| {
            let seen = followed.log.flights.iter().map(|flight| flight.apex().0.round() as u32);
            followed.is_paused && seen.eq(heights.iter().copied())
        });
    }
}

#[test]
fn appended_jumps_are_added_once() {
    let mut rig = Rig::with_jumps(&[50]);
    rig.append("log", jumps(1, &[60, 70]));
    rig.expect(&[50, 60, 70]);
    assert_eq!((rig.followed.run, rig.followed.log.reading.skipped), (0, 0));
}

#[test]
fn a_half_written_line_waits_for_its_other_half() {
    let mut rig = Rig::with_jumps(&[50]);
    let more = jumps(1, &[60]);
    // At the top of the jump, after the first digit of y.
    let (head, rest) = more.split_at(more.find(",140\n").unwrap() + 2);
    rig.append("log", head);
    rig.until(|followed| followed.is_paused && followed.log.reading.rows > 60);
    assert_eq!(rig.followed.log.flights.len(), 1);
    rig.append("log", rest);
    rig.expect(&[50, 60]);
}

#[test]
fn a_playtest_written_in_odd_pieces_gives_the_flights_of_the_whole_file() {
    let text = recorded("playtest/godot3.csv");
    let whole = Log::read(text.as_bytes(), &Options::default()).unwrap();
    let mut rig = Rig::new("log", |_| {});
    for piece in text.as_bytes().chunks(7919) {
        rig.append("log", piece);
        thread::sleep(Duration::from_millis(3));
    }
    rig.until(|followed| followed.is_paused && followed.log.reading == whole.reading);
    assert_eq!(rig.followed.log.flights, whole.flights);
}

#[test]
fn a_rewritten_file_starts_a_new_run_whether_it_is_shorter_or_longer() {
    let mut rig = Rig::with_jumps(&[50, 60]);
    fs::write(rig.path("log"), jumps(0, &[70])).unwrap();
    rig.expect(&[50, 60, 70]);
    fs::write(rig.path("log"), jumps(0, &[80, 90])).unwrap();
    rig.expect(&[50, 60, 70, 80, 90]);
    assert_eq!(rig.followed.run_start(), 3);
}

#[test]
fn rows_written_just_before_a_rotation_are_not_lost() {
    let mut rig = Rig::with_jumps(&[50]);
    fs::write(rig.path("new"), jumps(0, &[70])).unwrap();
    rig.append("log", jumps(1, &[60]));
    fs::rename(rig.path("new"), rig.path("log")).unwrap();
    rig.expect(&[50, 60, 70]);
}

#[test]
fn a_longer_copy_put_in_its_place_carries_on() {
    let mut rig = Rig::with_jumps(&[50]);
    fs::write(rig.path("new"), jumps(0, &[50, 60])).unwrap();
    fs::rename(rig.path("new"), rig.path("log")).unwrap();
    rig.expect(&[50, 60]);
    assert_eq!(rig.followed.run, 0);
}

#[test]
fn a_deleted_file_is_missed_and_its_successor_is_a_new_run_even_with_the_same_rows() {
    let mut rig = Rig::with_jumps(&[50]);
    fs::remove_file(rig.path("log")).unwrap();
    rig.until(|followed| followed.status == Status::Missing);
    rig.append("log", jumps(0, &[50]));
    rig.expect(&[50, 50]);
}

#[test]
fn a_file_that_drops_out_and_comes_back_is_not_counted_twice() {
    let mut rig = Rig::with_jumps(&[50]);
    if rig.path("log").metadata().unwrap().created().is_err() {
        return; // This file system cannot tell it from a new file.
    }
    fs::rename(rig.path("log"), rig.path("away")).unwrap();
    rig.until(|followed| followed.status == Status::Missing);
    rig.append("away", jumps(1, &[60]));
    fs::rename(rig.path("away"), rig.path("log")).unwrap();
    rig.expect(&[50, 60]);
}

#[test]
fn a_folder_may_appear_late_and_be_made_again() {
    let mut rig = Rig::new("user/game/log", |_| {});
    for heights in [&[50][..], &[50, 60]] {
        rig.until(|followed| followed.status == Status::Missing);
        fs::create_dir_all(rig.path("user/game")).unwrap();
        rig.append("user/game/log", jumps(0, &heights[heights.len() - 1..]));
        rig.expect(heights);
        fs::remove_dir_all(rig.path("user")).unwrap();
    }
}

#[cfg(unix)]
#[test]
fn a_symlink_is_followed_and_may_be_pointed_elsewhere() {
    use std::os::unix::fs::symlink;
    let mut rig = Rig::new("log", |folder| {
        fs::create_dir(folder.join("runs")).unwrap();
        symlink("runs/1", folder.join("log")).unwrap();
    });
    rig.append("runs/1", jumps(0, &[50]));
    rig.expect(&[50]);
    rig.append("runs/2", jumps(0, &[60]));
    symlink("runs/2", rig.path("next")).unwrap();
    fs::rename(rig.path("next"), rig.path("log")).unwrap();
    rig.expect(&[50, 60]);
}

/// A write through a hard link in another folder raises no event in this one, like a network mount's.
#[test]
fn a_write_that_sends_no_event_is_found_by_polling() {
    let mut rig = Rig::with_jumps(&[50]);
    fs::create_dir(rig.path("far")).unwrap();
    fs::hard_link(rig.path("log"), rig.path("far/other")).unwrap();
    rig.append("far/other", jumps(1, &[60]));
    rig.expect(&[50, 60]);
}

#[test]
fn a_log_that_stops_mid_line_in_the_air_goes_stale_once_with_a_hint() {
    let text = jumps(0, &[50]);
    let cut = text.rfind(",162.5\n").unwrap() + 2;
    let mut rig = Rig::new("log", |folder| fs::write(folder.join("log"), &text[..cut]).unwrap());
    rig.until(|followed| followed.status == Status::Stale);
    assert!(rig.followed.hint().is_some_and(|hint| hint.contains("not flushing")));
    assert_eq!(rig.followed.log.flights[0].ending, Ending::Open);
    assert!(rig.news.recv_timeout(4 * POLL).is_err(), "an idle follower reports nothing");
    rig.append("log", &text[cut..]);
    rig.until(|followed| followed.status == Status::Live && followed.hint().is_none());
}

#[test]
fn a_log_that_was_last_written_long_ago_is_never_called_live_until_it_grows() {
    let mut rig = Rig::new("log", |folder| {
        fs::write(folder.join("log"), jumps(0, &[50])).unwrap();
        let file = OpenOptions::new().append(true).open(folder.join("log")).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(3600)).unwrap();
    });
    rig.until(|followed| followed.status != Status::Waiting);
    assert_eq!((&rig.followed.status, rig.followed.log.flights.len()), (&Status::Stale, 1));
    rig.append("log", jumps(1, &[60]));
    rig.until(|followed| followed.status == Status::Live);
}

#[test]
fn a_file_past_a_limit_is_refused_until_it_is_rewritten() {
    let mut rig = Rig::new("log", |folder| fs::write(folder.join("log"), [b'1'; 1 << 20]).unwrap());
    rig.until(|followed| matches!(&followed.status, Status::Failed(why) if why.contains("64 KB")));
    fs::write(rig.path("log"), jumps(0, &[50])).unwrap();
    rig.expect(&[50]);
}
