package memory

var recordedGames = map[string]struct{ result, log string }{
	"12": {"paired 50 points to 10, in 0:15.; win 50 points, 6 tries, 12 cards map[pairs:5 tries:6] []; loss 10 points, 2 tries, 12 cards map[pairs:1 tries:2] []", `
707 1 flip 11, 1466 1 flip 8, 3287 2 flip 2, 4064 2 flip 11, 4989 2 flip 4, 5824 2 flip 1
7717 1 flip 3, 8567 1 flip 4, 9349 1 flip 7, 10447 1 flip 10, 11395 1 flip 6, 12173 1 flip 5
13186 1 flip 9, 13897 1 flip 1, 14909 1 flip 0, 16001 1 flip 8`},
	"52": {"paired 150 points to 110, in 1:32.; win 150 points, 24 tries, 52 cards map[pairs:15 tries:24] []; loss 110 points, 19 tries, 52 cards map[pairs:11 tries:19] []", `
707 1 flip 49, 1466 1 flip 38, 3287 2 flip 11, 4064 2 flip 49, 4989 2 flip 22, 5824 2 flip 26
7717 1 flip 9, 8567 1 flip 36, 10349 2 flip 31, 11447 2 flip 43, 13395 1 flip 26, 14173 1 flip 43
15186 1 flip 42, 15897 1 flip 51, 17909 2 flip 12, 19001 2 flip 27, 20748 1 flip 33, 21697 1 flip 12
22758 1 flip 34, 23578 1 flip 29, 25408 2 flip 51, 26122 2 flip 29, 26878 2 flip 50, 27884 2 flip 27
28791 2 flip 2, 29656 2 flip 1, 31594 1 flip 1, 32470 1 flip 31, 33566 1 flip 47, 34582 1 flip 34
35576 1 flip 32, 36481 1 flip 45, 38276 2 flip 42, 39062 2 flip 45, 39951 2 flip 30, 40779 2 flip 9
41878 2 flip 15, 42849 2 flip 5, 44594 1 flip 14, 45452 1 flip 22, 46529 1 flip 19, 47597 1 flip 6
49301 2 flip 6, 50330 2 flip 2, 51115 2 flip 10, 52003 2 flip 16, 53864 1 flip 17, 54732 1 flip 16
55454 1 flip 44, 56254 1 flip 18, 58285 2 flip 18, 59034 2 flip 10, 59996 2 flip 13, 60839 2 flip 36
62721 1 flip 37, 63701 1 flip 36, 64560 1 flip 20, 65534 1 flip 8, 67424 2 flip 44, 68359 2 flip 8
69138 2 flip 24, 70006 2 flip 23, 71719 1 flip 0, 72642 1 flip 13, 73441 1 flip 35, 74510 1 flip 19
75529 1 flip 4, 76301 1 flip 20, 77389 1 flip 41, 78366 1 flip 23, 79239 1 flip 48, 79970 1 flip 24
80913 1 flip 3, 81740 1 flip 15, 82544 1 flip 7, 83458 1 flip 40, 84349 1 flip 46, 85049 1 flip 5
86132 1 flip 21, 86834 1 flip 38, 88569 2 flip 28, 89300 2 flip 38, 90044 2 flip 25, 91050 2 flip 32
92040 2 flip 39, 92783 2 flip 21`},
}
