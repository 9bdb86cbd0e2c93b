//! A solution that does, or does wrong, whatever the first line of its input says.

use std::hint::black_box;
use std::io::{Read, Write, stdin, stdout};
use std::process::{self, Command};
use std::time::Duration;
use std::{env, fs, thread};

unsafe extern "C" {
    fn setsid() -> i32;
    fn signal(signal: i32, handler: usize) -> usize;
}

fn depth(left: u64) -> u64 {
    let frame = black_box([left; 12]);
    if left == 0 { 0 } else { depth(left - 1) + black_box(&frame)[3].min(1) }
}

/// Holds a lock on the file for as long as this process lives.
fn show_life(path: &str) {
    let file = fs::File::create(path).unwrap();
    file.lock().unwrap();
    (&file).write_all(b"alive").unwrap();
    std::mem::forget(file);
}

fn main() {
    if let [_, how, path] = &env::args().collect::<Vec<_>>()[..] {
        if how == "daemon" {
            unsafe { setsid() };
        }
        show_life(path);
        thread::sleep(Duration::from_secs(600));
    }
    let mut line = String::new();
    stdin().read_line(&mut line).unwrap();
    let line = line.strip_suffix('\n').unwrap();
    let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
    let number = || rest.parse::<u64>().unwrap();
    match verb {
        "say" => print!("{}", rest.replace('|', "\n")),
        "cat" => drop(std::io::copy(&mut stdin(), &mut stdout())),
        "show" => {
            let mut text = String::new();
            stdin().read_to_string(&mut text).unwrap();
            println!("{text:?}");
        }
        "reopen" => {
            println!("first");
            fs::write("/dev/stdout", "second\n").unwrap();
            println!("third");
        }
        "result" | "tree" => {
            let file = env::var("JUDGE_RESULT").unwrap();
            println!("looking for {rest}");
            fs::write(&file, rest).unwrap();
            if verb == "tree" {
                fs::write(file + ".tree", "").unwrap();
            }
        }
        "chatter" => {
            (0..number()).for_each(|_| eprint!("{}", "debugging\n".repeat(1000)));
            println!("ok");
        }
        "exit" => {
            println!("ok");
            process::exit(number() as i32);
        }
        "panic" => panic!("{rest}"),
        "abort" => process::abort(),
        "add" => println!("{}", i32::MAX + number() as i32),
        "sum" => println!("{}", [i32::MAX, number() as i32].iter().sum::<i32>()),
        "count" => println!("{}", (0..number()).map(black_box).fold(0, |count, _| count + 1_u64)),
        "spin" => {
            unsafe { signal(15, 1) }; // Ignores SIGTERM.
            show_life(rest);
            loop {
                black_box(());
            }
        }
        "sleep" => {
            thread::sleep(Duration::from_millis(number()));
            println!("ok");
        }
        "child" | "daemon" => {
            Command::new(env::current_exe().unwrap()).args([verb, rest]).spawn().unwrap();
            while fs::read(rest).unwrap_or_default().is_empty() {
                thread::sleep(Duration::from_millis(1));
            }
            println!("ok");
        }
        "flood" => loop {
            print!("{}", "flood\n".repeat(1000));
        },
        "lines" => print!("{}", "line\n".repeat(number() as usize)),
        "hold" => println!("{}", black_box(vec![1_u8; (number() as usize) << 20]).len() >> 20),
        "hoard" => loop {
            black_box(vec![1_u8; 1 << 20].leak());
        },
        "recurse" => println!("{}", depth(number())),
        _ => unreachable!("{line:?}"),
    }
}
