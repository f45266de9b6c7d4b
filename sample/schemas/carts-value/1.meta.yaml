id: 19
