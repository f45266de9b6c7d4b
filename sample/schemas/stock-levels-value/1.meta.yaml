id: 26
