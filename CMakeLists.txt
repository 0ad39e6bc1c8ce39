cmake_minimum_required(VERSION 3.18...3.30)
project(blokus LANGUAGES NONE)
